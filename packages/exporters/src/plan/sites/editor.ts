import { type Link, UniqueNames } from '@levelport/core';
import type { Plan } from '../planner.js';
import { anchorEntities } from './anchors.js';
import { SiteMap } from './site-map.js';
import { type Site, type Survey, titleOf } from './survey.js';

/** An overview, under the area's own id, and a map for each site. */
export function planForEditor(survey: Survey, otherAreaIds: string[]): Plan {
  const { area, sites } = survey;
  const areaIds = new UniqueNames(otherAreaIds);
  const maps = new Map<Site | undefined, SiteMap>([
    [undefined, new SiteMap(area.id, `${area.name}: overview`, survey.bounds, area)],
    ...sites.map((site): [Site, SiteMap] => [
      site,
      new SiteMap(areaIds.take(`${area.id}-site-${site.number}`), titleOf(site), site.bounds, area),
    ]),
  ]);
  const anchors = anchorEntities(survey);
  const mapOf = (entityId: string) => maps.get(anchors.get(entityId)?.site)!;

  for (const entity of area.entities) {
    const map = mapOf(entity.id);
    const relink = (link: Link): Link => {
      const { level, area: linkArea = area.id, entity: target, ...rest } = link;
      if (level !== undefined || linkArea !== area.id || target === undefined) return link;
      return { ...rest, ...(mapOf(target) !== map && { area: mapOf(target).id }), entity: target };
    };
    const { parent, ...own } = entity;
    const links = entity.links.map(relink);
    // A parent must be on the same map.
    const isHeldHere = parent !== undefined && mapOf(parent) === map;
    if (parent !== undefined && !isHeldHere) {
      links.push(relink({ type: 'target', entity: parent, label: 'parent' }));
    }
    const position = anchors.get(entity.id)?.position;
    const properties =
      position && !entity.position
        ? { ...entity.properties, planPositionBorrowed: true }
        : entity.properties;
    map.add({
      ...own,
      ...(isHeldHere && { parent }),
      ...(position && { position }),
      links,
      properties,
    });
  }

  const overview = maps.get(undefined)!;
  const entityIds = new UniqueNames(area.entities.map(({ id }) => id));
  for (const site of sites) {
    overview.addOutline(entityIds.take(`site-${site.number}`), site, maps.get(site)!.id);
  }
  return { areas: [...maps.values()].map((map) => map.finish()), tilesets: [] };
}
