// One of the library's web pages, which can reach nothing of the workbench.

import type { ComponentChildren } from "preact";

import { download } from "../store/transfer.ts";

export function Page({ title, html, children }: { title: string; html: string; children?: ComponentChildren }) {
  // Without a base of its own, its links within itself would lead to the workbench.
  const framed = html.replace("<head>", '<head><base href="about:srcdoc">');
  return (
    <>
      <iframe class="page" title={title} sandbox="allow-scripts allow-downloads" srcdoc={framed} />
      <p class="actions">
        <button type="button" onClick={() => download(`${title.toLowerCase()}.html`, html)}>
          Download this page
        </button>
        {children}
      </p>
    </>
  );
}
