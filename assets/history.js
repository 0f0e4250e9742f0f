// Keeps Streamlit's browser side in step with the address. It is run at the start of each run of the app.
window.addressGuard ??= (() => {
  // A form's boxes wait for its button, and the study's titles and notes are saved as they are typed.
  const OTHERS = '.stForm *, [class*="st-key-text-"] *';
  const BOXES = `:is(.stTextInput, .stTextArea, .stNumberInput):not(${OTHERS}) :is(input, textarea)`;
  const LINKS = ".stPageLink a";
  let edit = null; // the box being typed in, with the text that it had
  let isTextInFlight = false;
  let heldClick = null;
  let isInHistory = false; // from Back or Forward until the reader's next action
  let isOutOfStep = false; // the app has tried to write history in that time
  const isRunning = () => !document.querySelector('[data-test-script-state="notRunning"]');
  const listen = (type, listener) => addEventListener(type, listener, true);

  // After quick presses of Back, Streamlit writes history for a page already left, or for a control that still has an
  // earlier value. Refuse that write, and have the app read the address again once its run has ended.
  for (const name of ["pushState", "replaceState"]) {
    const write = history[name].bind(history);
    history[name] = (...entry) => {
      if (isInHistory) isOutOfStep = true;
      else write(...entry);
    };
  }
  function rereadAddress() {
    if (!isOutOfStep || isRunning()) return;
    isOutOfStep = false;
    if (isInHistory) dispatchEvent(new PopStateEvent("popstate"));
  }
  listen("popstate", () => {
    discardEdit();
    heldClick = null;
    isInHistory = true;
  });
  for (const type of ["pointerdown", "click", "keydown", "input", "drop"]) {
    listen(type, (event) => {
      const isHistoryShortcut = event.altKey || event.metaKey || event.button > 2 || event.key?.startsWith("Browser");
      const isMeasurement = event.target.matches?.(".st-key-widths input"); // see chart.js
      if (!isHistoryShortcut && !isMeasurement) isInHistory = false;
    });
  }

  // Streamlit keeps unsent text in a box, whatever value the app sets.
  function discardEdit() {
    if (!edit) return;
    const { box, text } = edit;
    Reflect.set(Object.getPrototypeOf(box), "value", text, box); // past React's own setter, so that React sees a change
    box.dispatchEvent(new Event("input", { bubbles: true }));
    box.blur();
  }
  function endEdit() {
    if (edit && edit.box.value !== edit.text && edit.box.validity.valid) isTextInFlight = true;
    edit = null;
  }
  listen("beforeinput", ({ target }) => {
    if (target.matches(BOXES) && edit?.box !== target) edit = { box: target, text: target.value };
  });
  listen("focusout", endEdit);
  listen("keydown", ({ key, target, ctrlKey, metaKey }) => {
    if (key === "Enter" && (target.matches("input") || ctrlKey || metaKey)) endEdit();
  });

  // A click that leaves a box also sends its text. The click waits until that text is in the address, and a link
  // until it has been redrawn, or it would act on the old word.
  const mustWait = (target) => isTextInFlight || (target.matches(LINKS) && target.closest('[data-stale="true"]'));
  listen("click", (event) => {
    const target = event.target.closest(`${LINKS}, .stButton button, .stCheckbox label`);
    if (!target || !mustWait(target)) return;
    event.preventDefault();
    event.stopPropagation();
    heldClick = { target, label: target.textContent };
  });
  listen("pointerdown", () => {
    if (heldClick) isTextInFlight = false; // no click waits twice for an answer that may never come
    heldClick = null;
  });
  function releaseClick() {
    if (!heldClick || mustWait(heldClick.target)) return;
    const { target, label } = heldClick;
    if (isRunning() && !target.matches(LINKS)) return; // it would send the old values of controls not yet redrawn
    heldClick = null;
    if (target.textContent === label) target.click();
  }

  function catchUp() {
    releaseClick();
    rereadAddress();
  }
  const watched = { subtree: true, attributeFilter: ["data-stale", "data-test-script-state"] };
  new MutationObserver(catchUp).observe(document.body, watched);

  return {
    beginRun() {
      isTextInFlight = false;
      catchUp();
    },
  };
})();
addressGuard.beginRun();
