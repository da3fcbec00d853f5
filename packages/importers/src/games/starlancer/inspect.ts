import { Blobs, hex, type Reporter, type TreeFile } from '@levelport/core';
import { BigfArchive } from '../../containers/bigf/archive.js';
import { isBigf } from '../../containers/bigf/index.js';
import { expandedSizeOf } from '../../containers/bigf/members.js';
import { expandRefPack, requireHeader } from '../../containers/bigf/refpack.js';
import { otherEaCodec, readRefPackHeader } from '../../containers/bigf/refpack-header.js';
import { type Inspection, type InspectionTable, tablesOf } from '../../importer.js';
import { missionToLevel } from './level/to-level.js';
import { conditionName } from './level/triggers.js';
import { openMissionImage } from './mission/image.js';
import { readMission } from './mission/read-mission.js';
import type { Mission } from './mission/records.js';
import { recogniseMission } from './recognise.js';
import { nameIn, SHIP_TYPES } from './tables/index.js';

export async function inspect(
  file: TreeFile,
  head: Uint8Array,
  report: Reporter,
): Promise<Inspection | undefined> {
  if (isBigf(head)) return inspectArchive(await BigfArchive.open(file, report));
  if (recogniseMission(file, head)) return inspectMission(file, report);
  if (!readRefPackHeader(head) && !otherEaCodec(head)) return undefined;
  const place = { file: file.location };
  const flags = hex(requireHeader(head, place).flags, 2);
  const expandedBytes = expandRefPack(await file.read(), place).length;
  return {
    format: 'RefPack stream',
    facts: { flags, bytes: file.size, expandedBytes },
    tables: [],
  };
}

async function inspectArchive(archive: BigfArchive): Promise<Inspection> {
  const rows: InspectionTable['rows'] = [];
  for (const entry of archive.entries) {
    const { name, offset, storedSize } = entry;
    const expandedSize = (await expandedSizeOf(archive, entry)) ?? null;
    const state = archive.isCutOff(entry) ? 'cut off' : expandedSize === null ? 'stored' : 'packed';
    rows.push({ name, offset, storedSize, expandedSize, state });
  }
  const facts = {
    bytes: archive.file.size,
    ...archive.header,
    members: rows.length,
    membersCutOff: rows.filter(({ state }) => state === 'cut off').length,
  };
  return { format: 'BIGF archive', facts, tables: [{ title: 'Members', rows }] };
}

async function inspectMission(file: TreeFile, report: Reporter): Promise<Inspection> {
  const mission = readMission(openMissionImage(await file.read(), file.location, report));
  const { bytes, wasPacked, sections } = mission.image;
  const blobs = new Blobs(report);
  const { attachments = [] } = missionToLevel(mission, undefined, {
    blobs,
    report,
    thorough: false,
  });
  const texts = attachments.filter(({ file }) => file.endsWith('.txt'));
  const written = await Promise.all(texts.map(({ file }) => blobs.bytes(file)));
  return {
    format: 'StarLancer mission',
    facts: {
      ...(mission.name && { name: mission.name }),
      packed: wasPacked,
      imageBytes: bytes.length,
      formatFlags: sections.strings.flags,
    },
    tables: missionTables(mission),
    text: written.map((text) => new TextDecoder().decode(text)).join('\n'),
  };
}

/** Positions and angles are the game's own here. */
function missionTables(mission: Mission): InspectionTable[] {
  // By way of JSON, what is absent or not finite becomes null.
  const rowsOf = <T>(records: T[], row: (record: T) => Record<string, unknown>) =>
    records.map((record, index) =>
      JSON.parse(JSON.stringify({ index, ...row(record) }, (_, value) => value ?? null)),
    );
  return tablesOf({
    Sections: rowsOf(Object.values(mission.image.sections), ({ name, offset, count, bytes }) => ({
      name,
      offset: offset === undefined ? 'absent' : hex(offset, 5),
      count,
      bytes: bytes.length,
    })),
    'Placed objects': rowsOf(mission.ships, (ship) => ({
      objectId: ship.objectId,
      name: ship.name,
      kind: SHIP_TYPES[ship.kind]?.name ?? nameIn('markerKinds', ship.kind) ?? ship.kind,
      group: ship.flightGroup,
      pilot: ship.pilot,
      position: ship.position,
      yawPitchRoll: [ship.yaw, ship.pitch, ship.roll],
    })),
    'Flight groups': rowsOf(mission.flightGroups, ({ objectId, name, wing, ships }) => ({
      objectId,
      name,
      wing,
      ships: ships.length,
    })),
    Squads: rowsOf(mission.squads, ({ objectId, name, members }) => ({
      objectId,
      name,
      memberObjectIds: members.map((member) => member.objectId),
    })),
    Formations: rowsOf(mission.formations, ({ name, points }) => ({
      name,
      points: points.length,
    })),
    Curves: rowsOf(mission.curves, ({ startShip, endShip, from, to }) => ({
      startShip,
      endShip,
      from,
      to,
    })),
    Triggers: rowsOf(mission.triggers, (trigger) => ({
      condition: conditionName(trigger),
      subjectObjectId: trigger.owner ?? 'dead',
      component: trigger.component,
      repeat: nameIn('repeatModes', trigger.repeat) ?? trigger.repeat,
      codeOffset: trigger.codeOffset,
    })),
    Parts: rowsOf(mission.parts, (part) => ({ ...part })),
    Globals: rowsOf(mission.globals, (global) => ({ ...global })),
  });
}
