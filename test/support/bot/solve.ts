// Which manoeuvre answers what is in the way of a find.
import * as puzzles from './puzzles.js';
import * as troves from './troves.js';

const { blast, drillTo, obstacleOf } = puzzles;

function* breakCrust(pilot, find) {
  const ways = {
    blowhole: troves.plugChimneys,
    chute: troves.widenChute,
    crust: find.name === 'keel' ? puzzles.baitLeviathan : puzzles.cutStalk,
  };
  yield* ways[find.kind](pilot, find);
  if (obstacleOf(pilot, find) === 'crust') yield* blast(pilot, find, 'crust');
  else yield* pilot.wait(3);
}

function* meltIce(pilot, find) {
  if (!(yield* puzzles.tapLava(pilot, find))) yield* blast(pilot, find, 'fire ice');
  yield* pilot.wait(4);
}

const SOLUTIONS = {
  air: puzzles.letAirOut,
  crust: breakCrust,
  wreck: puzzles.floatWreck,
  sea: puzzles.fillJar,
  brine: puzzles.drain,
  'fire ice': meltIce,
  lava: (pilot, find) => (find.kind === 'molten' ? troves.floodForge(pilot, find) : pilot.wait(3)),
  sky: troves.fellArch,
  shade: troves.sinkShafts,
  balance: troves.loadPan,
  keys: troves.huntKeys,
  bones: troves.bareBones,
  lock: troves.leadRay,
  dark: troves.herdNautilus,
  weight: troves.towAnchor,
  eel: troves.lureEel,
  flood: troves.pumpVault,
  leviathan: troves.boardLeviathan,
};

const isDownWell = ({ position: [x, y, z], landmarks: { work } }) =>
  y < work[1] - 4 && Math.hypot(x - work[0], z - work[2]) < 3;

export function* free(pilot, find) {
  if (find.kind === 'guarded') yield* puzzles.wallUpEel(pilot, find);
  if (find.kind === 'maze') return yield* troves.threadMaze(pilot, find);
  if (find.kind === 'well' && isDownWell(find)) return yield* troves.fillWell(pilot, find);
  yield* (SOLUTIONS[obstacleOf(pilot, find)] ?? drillTo)(pilot, find);
}
