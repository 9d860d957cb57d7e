// Follows the links within the page, and saves its files.

// In a frame that has no address of its own, the browser would take such a link for one to the page around it.
for (const link of Array.from(document.querySelectorAll("a[href^='#']"))) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    document.getElementById(link.getAttribute("href")?.slice(1) ?? "")?.scrollIntoView();
  });
}

for (const link of Array.from(document.querySelectorAll("a[download]"))) {
  const text = link.parentElement?.querySelector("pre")?.textContent ?? "";
  link.setAttribute("href", URL.createObjectURL(new Blob([text], { type: "application/toml" })));
}
