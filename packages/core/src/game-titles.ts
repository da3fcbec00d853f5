/** By a source's `game`: its full name, then others that it, or a game of the same format, goes by. */
const NAMES = new Map(
  Object.entries({
    'monkey-shines': ['Monkey Shines'],
    toee: ['The Temple of Elemental Evil'],
    starlancer: ['StarLancer', 'Star Lancer'],
    tiled: ['Tiled'],
    thief1: ['Thief', 'Thief: The Dark Project', 'Thief Gold', 'Thief 1', 'Dark Engine'],
    thief2: ['Thief II', 'Thief II: The Metal Age', 'Thief 2', 'Dark Engine'],
    shock2: ['System Shock 2', 'System Shock II', 'Dark Engine'],
    quake3: ['Quake III Arena', 'Quake 3', 'OpenArena', 'Quake Live', 'Wolfenstein'],
    'jedi-knight': ['Jedi Knight', 'Jedi Outcast', 'Jedi Academy', 'Soldier of Fortune 2'],
    warsow: ['Warsow', 'Warfork'],
    fakk2: ['Heavy Metal F.A.K.K. 2', "American McGee's Alice"],
    'elite-force-2': ['Elite Force II', 'Star Trek: Elite Force 2'],
    'medal-of-honor': ['Medal of Honor: Allied Assault'],
    'call-of-duty': ['Call of Duty'],
    'call-of-duty-2': ['Call of Duty 2'],
    'call-of-duty-4': ['Call of Duty 4', 'Call of Duty 4: Modern Warfare'],
  }),
);

/** A game's name for people to read. That of a game which levelport does not know is its id. */
export const gameTitle = (game: string): string => NAMES.get(game)?.[0] ?? game;

/** All that someone may type in search of a game. */
export const gameWords = (game: string): string => [game, ...(NAMES.get(game) ?? [])].join(' ');
