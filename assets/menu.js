// On a phone the menu covers the page, so it closes when a page is picked.
window.closeMenu ??= ({ target }) => {
  if (!target.closest?.(".st-key-menu a") || !matchMedia("(max-width: 768px)").matches) return;
  document.querySelector('[data-testid="stSidebarCollapseButton"] button')?.click();
};
addEventListener("click", closeMenu, true);
