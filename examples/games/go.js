// Go on 7×7, scored by area: a side's stones, and the empty points that only it
// surrounds. Two passes end the game, and every stone on the board then counts.
const SIDE = 7;
const KOMI = 8.5;
// Only simple ko is banned, so this ends a game that goes round in a longer cycle.
const MOST_MOVES = 200;

const ALL = Array.from({ length: SIDE * SIDE }, (_, point) => point);
const NEAR = ALL.map((point) =>
  [
    point - SIDE,
    point + SIDE,
    point % SIDE && point - 1,
    (point + 1) % SIDE && point + 1,
  ].filter((next, way) => next in ALL && (way < 2 || Math.abs(next - point) === 1)),
);

// Each group of joined stones or empty points: its colour, its points, and those round it.
function groupsOf(cells) {
  const groups = [];
  const groupAt = [];
  for (const first of ALL) {
    if (groupAt[first]) continue;
    const group = (groupAt[first] = {
      colour: cells[first],
      points: [first],
      border: [],
    });
    for (const point of group.points)
      for (const next of NEAR[point]) {
        if (cells[next] !== group.colour) {
          if (!group.border.includes(next)) group.border.push(next);
        } else if (!groupAt[next]) {
          groupAt[next] = group;
          group.points.push(next);
        }
      }
    group.liberties = group.border.filter((point) => cells[point] === 0).length;
    groups.push(group);
  }
  return { groups, groupAt };
}

// Several rules ask about one board in a row.
let last = {};
function survey(cells) {
  if (last.cells !== cells) last = { cells, ...groupsOf(cells) };
  return last;
}

// The side whose stones alone surround an empty group, or 0.
function ownerOf({ colour, border }, cells) {
  const side = colour === 0 && border.length > 0 ? cells[border[0]] : 0;
  return border.every((point) => cells[point] === side) ? side : 0;
}

const areaOf = (cells, side) =>
  survey(cells)
    .groups.filter((group) => (group.colour || ownerOf(group, cells)) === side)
    .reduce((sum, group) => sum + group.points.length, side < 0 ? KOMI : 0);

export const game = {
  title: 'Go',
  sides: ['Black', 'White'],
  board: 'lines',
  pieces: { stone: 'disc' },
  start: Array(SIDE).fill('.'.repeat(SIDE)),
  // `ko` is the point that may not be taken back at once, or -1.
  extras: { ko: -1, passes: 0, played: 0 },

  moves({ cells, turn, ko }) {
    const { groupAt } = survey(cells);
    // A stone needs a liberty: its own, a friend's, or one that it makes by capturing.
    const breathes = (next) =>
      cells[next] === 0 || (cells[next] === turn) === groupAt[next].liberties > 1;
    const isLegal = (point) =>
      cells[point] === 0 && point !== ko && NEAR[point].some(breathes);
    return [...ALL.filter(isLegal), 'pass'];
  },

  play({ cells: before, turn, passes, played }, point) {
    const next = { cells: before, turn: -turn, ko: -1, passes: 0, played: played + 1 };
    if (point === 'pass') return { ...next, passes: passes + 1 };
    const { groupAt } = survey(before);
    const dead = NEAR[point]
      .map((near) => groupAt[near])
      .filter(({ colour, liberties }) => colour === -turn && liberties === 1);
    const taken = dead.flatMap(({ points }) => points);
    next.cells = before.with(point, turn);
    for (const stone of taken) next.cells[stone] = 0;
    if (taken.length === 1 && NEAR[point].every((near) => before[near] === -turn))
      next.ko = taken[0];
    return next;
  },

  outcome({ cells, passes, played }) {
    if (passes >= 2 || played >= MOST_MOVES)
      return Math.sign(areaOf(cells, 1) - areaOf(cells, -1));
  },

  note({ cells, passes, played }) {
    const count = `Black has ${areaOf(cells, 1)}, and White ${areaOf(cells, -1)} with ${KOMI} for moving second.`;
    if (passes >= 2 || played >= MOST_MOVES) return count;
    if (passes === 1) return `After that pass, another ends the game. ${count}`;
  },

  features: {
    stones: {
      about: 'My stones on the board, less the other side’s.',
      count({ cells }, me, mark) {
        for (const point of ALL) if (cells[point]) mark(point, cells[point] * me);
      },
    },
    territory: {
      about: 'Ground held: empty points that lie nearer to one side’s stones.',
      count({ cells }, me, mark) {
        // Each side spreads a step at a time. A point that both reach at once is nobody's.
        const owners = cells.slice();
        const steps = cells.map((stone) => (stone ? 0 : -1));
        const reached = ALL.filter((point) => cells[point]);
        for (const point of reached) {
          if (!cells[point]) mark(point, owners[point] * me);
          for (const next of NEAR[point]) {
            if (steps[next] < 0) {
              steps[next] = steps[point] + 1;
              owners[next] = owners[point];
              reached.push(next);
            } else if (steps[next] > steps[point] && owners[next] !== owners[point]) {
              owners[next] = 0;
            }
          }
        }
      },
    },
    eyes: {
      about: 'Enclosed points, with one side’s stones all round them.',
      count({ cells }, me, mark) {
        for (const group of survey(cells).groups)
          if (group.points.length === 1)
            mark(group.points[0], ownerOf(group, cells) * me);
      },
    },
    in_danger: {
      about: 'Short of liberties: one left counts 1, and two a third. Lower is better.',
      count({ cells }, me, mark) {
        for (const { colour, points, liberties } of survey(cells).groups)
          if (colour && liberties < 3)
            for (const point of points) mark(point, (colour * me) / (2 * liberties - 1));
      },
    },
  },
  formula: 'stones + territory + 0.5*eyes - 2*in_danger',
};
