import { resource } from 'hadal';
import { definePanel, useGame, usePolled, type GameOptions } from 'hadal/game';
import { cliff, Hold, mining } from './plugin.js';

function Cargo() {
  const { world } = useGame();
  return `Cobalt: ${usePolled(() => Math.round(resource(world, Hold).ore))} m³`;
}

const view = { panels: [definePanel({ name: 'cargo', View: Cargo })] };
export const options: GameOptions = { terrain: cliff, spawn: cliff.spawn, plugins: [{ ...mining, view }] };
