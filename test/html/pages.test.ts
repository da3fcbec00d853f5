// The topics are files of their own, and are run from here so that they share one browser.
import { describeWith } from '#test/support/outside.js';
import { addresses } from './addresses.js';
import { failures } from './failures.js';
import { gallery } from './gallery.js';
import { panel } from './panel.js';
import { programs } from './programs.js';
import { useSite } from './site.js';
import { views } from './views.js';

describeWith({ programs: ['chromium'] }, 'pages in Chromium', () => {
  const site = useSite();
  for (const topic of [gallery, views, addresses, panel, failures, programs])
    describe(topic.name, () => topic(site));
});
