// Run each time that the lines to label have been drawn. Keys are quicker than the app, and the line on top stays
// there for a moment after it has had its key. So it takes one key, and none while it is still fading in.
if (!window.labelKeys) {
  window.labelKeys = {};
  const isForLine = event => /^\d$/.test(event.key) && document.querySelector(".st-key-line-0");
  addEventListener("keydown", event => {
    if (!isForLine(event)) return;
    const [line, stale] = document.querySelectorAll(".st-key-line-0");
    const isArriving = line.getAnimations({subtree: true}).some(each => each.animationName === "arrive");
    if (labelKeys.answered || event.repeat || stale || isArriving) event.stopPropagation();
  }, true);
  addEventListener("keydown", event => {
    if (isForLine(event) && event.defaultPrevented) labelKeys.answered = true;  // a button took it
  });
}
labelKeys.answered = false;
