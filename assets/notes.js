// Streamlit's text area has no `live`, and sends its text only on Ctrl+Enter or when it is left.
// This presses those keys after each change to a note, so that Back or a reload loses nothing.
window.sendNote ??= ({ target, isComposing }) => {
  if (isComposing || !target.matches('[class*="st-key-text-"] textarea')) return;
  const keys = { key: "Enter", ctrlKey: true, bubbles: true };
  setTimeout(() => target.dispatchEvent(new KeyboardEvent("keydown", keys)));
};
document.addEventListener("input", window.sendNote);
document.addEventListener("compositionend", window.sendNote);
