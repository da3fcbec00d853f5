// Godot takes seconds to start its importer, so all levels are dropped into one project.
import { GODOT_WITH_SCREEN, GodotProject } from '#test/support/godot.js';
import { describeWith } from '#test/support/outside.js';
import { addFlatLevels, judgeFlatLevels } from './flat.js';
import { addSpatialLevels, judgeSpatialLevels } from './spatial.js';

describeWith(GODOT_WITH_SCREEN, 'Godot', () => {
  const project = new GodotProject();
  let problems: string[];

  beforeAll(async () => {
    await addFlatLevels(project);
    await addSpatialLevels(project);
    project.useSettingsOf('court');
    problems = project.import();
  });

  test('imports every level without an error or a warning', () => expect(problems).toEqual([]));

  test('a project without our actions gets the same keys and gamepad from the player', () => {
    const own = project.ask('actions', { places: [] });
    expect(Object.keys(own.answer)).toHaveLength(6);
    for (const events of Object.values(own.answer)) {
      expect(`${events}`).toMatch(/Physical.*Joypad Button/);
    }
    project.useSettingsOf(undefined);
    const lent = project.ask('actions', { places: ['island', 'court'] });
    expect(lent).toEqual({ answer: own.answer, problems: [] });
  });

  test('what a script exports is stored in its own type, or saving would pin it in instances', () => {
    const places = ['temple', 'maps/SHRINE', 'court', 'toll', 'space'];
    const { answer, problems } = project.ask('exports', { places });
    expect([...answer.mistyped, ...problems]).toEqual([]);
    expect(answer.count).toBeGreaterThan(100);
  });

  test("a level acts on a player of the user's own", () => {
    expect(project.ask('own_player', {})).toEqual({
      answer: { held: ['red_key'], arrives: true, isThrown: true, isSent: true },
      problems: [],
    });
  });

  describe('flat levels', () => judgeFlatLevels(project));
  describe('3D levels', () => judgeSpatialLevels(project));
});
