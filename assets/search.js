// Suggests words for the entry being typed in the search box, through the browser's own list.
window.searchBox ??= (() => {
  const BOX = ".st-key-word input";
  const MOST_SUGGESTED = 8;
  const state = { words: [] }; // the open model's, commonest first
  const list = document.body.appendChild(Object.assign(document.createElement("datalist"), { id: "suggestions" }));

  function suggest(text) {
    const [, before, begun] = text.match(/^(.*[,|]\s*|\s*)(.*)$/s);
    const prefix = begun.toLowerCase();
    const found = prefix ? state.words.filter((word) => word.toLowerCase().startsWith(prefix)) : [];
    list.replaceChildren(...found.slice(0, MOST_SUGGESTED).map((word) => new Option("", before + word)));
  }
  function attach(target) {
    if (!target.matches(BOX)) return;
    target.setAttribute("list", list.id);
    list.replaceChildren();
  }
  addEventListener("focusin", ({ target }) => attach(target));
  attach(document.activeElement); // the reader may be in the box before this script arrives
  addEventListener("input", ({ target, inputType, isTrusted }) => {
    if (!isTrusted || !target.matches(BOX)) return;
    const isPicked = !inputType || inputType === "insertReplacementText";
    if (isPicked) setTimeout(() => target.blur()); // leaving the box sends its text
    else suggest(target.value);
  });
  return state;
})();
