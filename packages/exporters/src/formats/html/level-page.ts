import { gameTitle } from '@levelport/core';
import { viewerScript, viewerStyle } from '../../pages/assets.generated.js';
import { escapeHtml, hrefOf, inlineJson, page } from '../../pages/markup.js';
import type { PageData } from './page-data.js';

/** @param scripts Files beside the page that must run before the viewer. */
export function levelPage(
  data: PageData,
  gallery: string | undefined,
  scripts: readonly string[],
): string {
  const { id, title, author, source } = data.level;
  const about = [gameTitle(source.game), id, author && `by ${author}`].filter(Boolean).join(' · ');
  return page(
    title || id,
    viewerStyle,
    `<header>
${gallery ? `<a id="gallery" href="${hrefOf(gallery)}">‹ Levels</a>` : ''}
<h1>${escapeHtml(title || id)}</h1>
<span class="muted about">${escapeHtml(about)}</span>
<nav id="views" aria-label="View"></nav>
</header>
<main id="stage">
<div id="tools"></div>
<div id="captions"><div id="notices" role="alert"><noscript><p>This page needs JavaScript.</p></noscript></div><p id="help" class="muted"></p></div>
</main>
<aside>
<input id="search" type="search" placeholder="Search entities and scripts" aria-label="Search entities and scripts" autocomplete="off">
<section id="found" hidden></section>
<div id="scroller">
<section id="details" aria-live="polite" tabindex="-1"></section>
<section id="layers"></section>
</div>
</aside>
<script id="level" type="application/json">${inlineJson(data)}</script>
${scripts.map((file) => `<script src="${file}"></script>\n`).join('')}<script>${viewerScript}</script>`,
  );
}
