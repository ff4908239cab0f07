import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { printable } from '../report/terminal.ts';
import { installedPath } from '../system/installation.ts';
import { once } from '../system/values.ts';

const ICON = `<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'><path stroke='%23e0526e' stroke-width='3' stroke-linecap='round' d='M2 3h12'/><path stroke='%239068e8' stroke-width='3' stroke-linecap='round' d='M2 8h7'/><path stroke='%233b7fe8' stroke-width='3' stroke-linecap='round' d='M2 13h10'/></svg>`;

const asset = (name: string) => {
  const text = fs.readFileSync(installedPath('dist', name), 'utf8');
  return { text, hash: `'sha256-${createHash('sha256').update(text).digest('base64')}'` };
};
const assets = once(() => ({ script: asset('page.js'), style: asset('page.css') }));

/** JSON that is safe inside a script element, with the characters that could disguise text spelled out. */
export const pageJson = (value: object): string =>
  JSON.stringify(value, (_, item: unknown) => (typeof item === 'string' ? printable(item) : item)).replaceAll(
    '<',
    String.raw`\u003c`,
  );

/** Only the page's own script and style run, and nothing is fetched but from the server, if there is one. */
export function contentPolicy(isServed: boolean): string {
  const { script, style } = assets();
  return [
    "default-src 'none'",
    `script-src ${script.hash}`,
    `style-src ${style.hash}`,
    'img-src data:',
    ...(isServed ? ["connect-src 'self'"] : []),
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
}

/** The whole page. With a `revision` it is served, and follows the server from that revision on. */
export function pageHtml(json: string, revision?: number): string {
  const { script, style } = assets();
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${contentPolicy(revision !== undefined)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>rulehold</title>
<link rel="icon" href="data:image/svg+xml,${ICON}">
<style>${style.text}</style>
</head>
<body>
<noscript>This page needs JavaScript. In a terminal, <code>rulehold show</code> says the same.</noscript>
<div id="app"></div>
<script id="data" type="application/json"${revision === undefined ? '' : ` data-revision="${revision}"`}>${json}</script>
<script>${script.text}</script>
</body>
</html>
`;
}
