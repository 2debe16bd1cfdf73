// Every game under way, and the means to hold a view of it against a file in `drawn/`. `npx vitest -u` redraws them.

import { expect, test } from 'vitest';
import { termColours } from '../../../www/draw/palette';
import { svgDocument } from '../../../www/draw/svg';
import { ANY_DEPTH } from '../../../www/engine/protocol';
import '../../../www/games/all';
import { themePalette } from '../../../www/hosts/render/palette';
import { textOf } from '../../../www/hosts/render/text';
import { GAMES } from '../../../www/tools/kit';
import { finish, open } from '../engine.js';

/** The room that a view has on each. */
export const SIZES = { phone: { width: 358, height: 358 }, laptop: { width: 640, height: 480 } };

export function snapshotOf(scene, theme = 'light') {
  const session = open(scene);
  const [catalogue, status, palette] = [session.catalogue(), session.status(), themePalette(theme)];
  return {
    session,
    catalogue,
    status,
    kit: GAMES.find(({ name }) => name === catalogue.game),
    view: scene.view ?? {},
    look: status.look,
    analysis: status.outcome ? undefined : finish(session.search([], 1, ANY_DEPTH)).analysis,
    palette,
    colours: termColours(status.look.evaluation, palette),
  };
}

export const reasonOf = ({ session, status, analysis }, toMover = true) =>
  finish(session.why(status.at, analysis.case, toMover));

const firstScenes = new Map();

/** What the lab's first visit shows, searched no deeper than a diagram can be read. */
function firstSnapshot({ name, firstScene }) {
  if (!firstScenes.has(name))
    firstScenes.set(name, snapshotOf({ game: name, ...firstScene, player: { ...firstScene.player, depth: 2 } }));
  return firstScenes.get(name);
}

/** A template as HTML, with its letters as they are. */
export const htmlOf = (template) => textOf(template).replace(/&#(\d{3,});/g, (_, code) => String.fromCodePoint(code));

const svgOf = (shapes, size) => htmlOf(svgDocument({ title: '', font: 'sans-serif', shapes, ...size }));

/** The others share their painter, and only its board is drawn for each. */
const VARIED = GAMES.filter(({ name, script }) => name === 'mancala' || !(script || name === 'gomoku'));

/** A test for each game and size. `draw(snapshot, size)` gives shapes, `{ shapes, width, height }` or a template. */
export function inEveryGame(view, draw, games = VARIED) {
  for (const kit of games)
    for (const [device, size] of Object.entries(SIZES))
      test(`the ${view} of ${kit.name} on a ${device}`, async () => {
        const drawn = draw(firstSnapshot(kit), size);
        const { shapes, width = size.width, height = size.height } = Array.isArray(drawn) ? { shapes: drawn } : drawn;
        const text = shapes ? svgOf(shapes, { width, height }) : htmlOf(drawn);
        const file = `drawn/${view}/${kit.name}-${device}.${shapes ? 'svg' : 'html'}`;
        await expect(`${text.replace(/>\s*<(?!\/)/g, '>\n<')}\n`).toMatchFileSnapshot(file);
      });
}
