// Streamlit's text area has no `live`, and sends its text only on Ctrl+Enter or when it is left.
// This presses those keys after each change to a note, so that Back or a reload loses nothing.
window.noteSender ??= (() => {
  const BOXES = '[class*="st-key-text-"]';
  const isRunning = () => !document.querySelector('[data-test-script-state="notRunning"]');
  let isWaiting = false; // text was typed while the app was busy

  function send({ target, isComposing }) {
    if (!target.closest(BOXES)) return;
    isWaiting ||= isRunning();
    if (isComposing || !target.matches("textarea")) return;
    const keys = { key: "Enter", ctrlKey: true, bubbles: true };
    setTimeout(() => target.dispatchEvent(new KeyboardEvent("keydown", keys)));
  }
  document.addEventListener("input", send);
  document.addEventListener("compositionend", send);

  // Streamlit reads the text only once a slow figure or a report is done, and drops it if the tab is gone by then.
  addEventListener("beforeunload", (event) => isWaiting && event.preventDefault());
  const observer = new MutationObserver(() => (isWaiting &&= isRunning()));
  observer.observe(document.body, { subtree: true, attributeFilter: ["data-test-script-state"] });
  return observer;
})();
