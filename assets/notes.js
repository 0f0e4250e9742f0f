// Sends a study's titles and notes as they are typed, and keeps a draft in the browser until the app has saved them.
// The app can miss text when it is busy with a figure, or when Back follows the last key at once.
window.noteSender ??= (() => {
  const known = new WeakSet(); // boxes that have been typed in, or given their draft
  // Beside each box, widgets/study.py puts a receipt, with the box's key and the text that is saved.
  const receipts = () => [...document.querySelectorAll("[data-receipt]")];
  const boxOf = (receipt) => document.querySelector(`.st-key-${receipt.dataset.box} :is(input, textarea)`);
  const savedText = (receipt) => decodeURIComponent(receipt.dataset.saved);
  const draftKey = (receipt) => `dw2v-draft-${receipt.dataset.receipt}`;
  // A draft lists each text that the box has held since it was last saved whole.
  const draftOf = (receipt) => JSON.parse(localStorage.getItem(draftKey(receipt)));

  function send({ target, isComposing }) {
    const receipt = receipts().find((each) => boxOf(each) === target);
    if (!receipt) return;
    // Streamlit's text area has no `live`, and sends its text only on Ctrl+Enter or when it is left.
    const keys = { key: "Enter", ctrlKey: true, bubbles: true };
    if (!isComposing && target.matches("textarea")) {
      setTimeout(() => target.dispatchEvent(new KeyboardEvent("keydown", keys)));
    }
    known.add(target);
    const earlier = draftOf(receipt) ?? [savedText(receipt)];
    const unsaved = earlier.slice(Math.max(earlier.indexOf(savedText(receipt)), 0));
    localStorage.setItem(draftKey(receipt), JSON.stringify([...unsaved, target.value]));
  }
  document.addEventListener("input", send);
  document.addEventListener("compositionend", send);

  function settleDraft(receipt) {
    const [draft, saved, box] = [draftOf(receipt), savedText(receipt), boxOf(receipt)];
    if (!draft || !box) return;
    if (draft.at(-1) === saved) return localStorage.removeItem(draftKey(receipt));
    if (known.has(box)) return;
    known.add(box);
    // If the saved text is none of the draft's, another tab wrote it, and both are kept.
    const text = draft.includes(saved) ? draft.at(-1) : `${saved}${box.matches("textarea") ? "\n\n" : " / "}${draft.at(-1)}`;
    Reflect.set(Object.getPrototypeOf(box), "value", text, box); // past React's own setter, so that React sees a change
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const observer = new MutationObserver(() => setTimeout(() => receipts().forEach(settleDraft)));
  observer.observe(document.body, { subtree: true, childList: true });
  addEventListener("beforeunload", (event) => receipts().some(draftOf) && event.preventDefault());
  return observer;
})();
