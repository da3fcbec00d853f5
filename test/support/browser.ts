import { chromium } from 'playwright-core';
import { findProgram } from './outside.js';

/** Real Chromium, drawing WebGL in software. Use it within `describeWith({ programs: ['chromium'] })`. */
export function launchBrowser(...moreArguments) {
  return chromium.launch({
    executablePath: findProgram('chromium'),
    args: [
      '--use-angle=swiftshader',
      '--enable-unsafe-swiftshader',
      '--disable-background-networking',
      ...moreArguments,
    ],
  });
}

/** A page that records its errors, and the address of every request it makes. */
export async function watchedPage(browser, viewport = { width: 1280, height: 800 }) {
  const page = await browser.newPage({ viewport });
  const errors = [];
  const requests = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('request', (request) => requests.push(request.url()));
  return { page, errors, requests };
}
