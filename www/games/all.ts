// The registry of all games, in the order of the lab's tabs. It loads with the tools.
//
// Each game has one folder here, whose `kit.ts` adds it to the front end. What needs the tools is in its
// `full-kit.ts`. A game may import `tools/` and all below it, but no other game, and only the two registries
// import a game.

import './g2048/full-kit';
import './tetris/full-kit';
import './tictactoe/full-kit';
import './connect4/kit';
import './othello/kit';
import './chess/full-kit';
import './gomoku/kit';
import './nim/kit';
import './tree/full-kit';
import './scripted/kit';
