import { chromium } from 'playwright-core';
import { findProgram } from './outside.js';

/** Chromium heeds only the last such list, so this one repeats what matters of Playwright's. */
const FEATURES_OFF = [
  ...['AvoidUnnecessaryBeforeUnloadCheckSync', 'DestroyProfileOnBrowserClose', 'PaintHolding'],
  ...['HttpsUpgrades', 'HttpsFirstBalancedModeAutoEnable', 'ThirdPartyStoragePartitioning'],
  ...['AvoidCorsURLLoaderRestartOnRedirect', 'Translate', 'LensOverlay', 'AimEnabled'],
  ...['MediaRouter', 'OptimizationHints', 'NetworkTimeServiceQuerying', 'PreconnectToSearch'],
  // Pages of its own, which take a second of work for each window.
  ...['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'WebUIOmniboxFullPopup', 'InitialWebUI'],
  ...['PreloadTopChromeWebUI', 'SpareRendererForSitePerProcess'],
];

/** Real Chromium, drawing WebGL in software. Use it within `describeWith({ programs: ['chromium'] })`. */
export function launchBrowser() {
  return chromium.launch({
    executablePath: findProgram('chromium'),
    args: [
      '--use-angle=swiftshader',
      '--enable-unsafe-swiftshader',
      '--disable-background-networking',
      `--disable-features=${FEATURES_OFF}`,
      // All but WebGL is drawn faster without the imitation of a graphics card.
      '--disable-gpu-compositing',
      '--disable-gpu-rasterization',
      '--disable-accelerated-2d-canvas',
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
