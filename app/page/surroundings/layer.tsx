import { useMemo, useState } from 'preact/hooks';
import { BaseTerrain } from '../../../components/terrain.js';
import { resource } from '../../../src/ecs/index.js';
import { grow, middleOf, sidesOf } from '../../../src/math/box.js';
import { perAxis, type Vec3 } from '../../../src/math/vector.js';
import { InputError } from '../../../src/validation/parse.js';
import { Button, Progress, Slider, Tabs } from '../../../systems/ui/controls.js';
import type { Layer } from '../../../systems/ui/layers.js';
import type { Simulation } from '../../simulation.js';
import { download } from '../files.js';
import type { Page } from '../page.js';
import { Plan } from './plan.js';
import { boxOf, cutsThrough, MAX_SIDE, SIDE_STEP, suggestRegions, worksIn, type Suggestion } from './regions.js';
import { surveyAround } from './survey.js';

const AXES = [
  { axis: 0, side: 'Width', place: 'East–west', ways: ['west', 'east'] },
  { axis: 2, side: 'Length', place: 'North–south', ways: ['north', 'south'] },
  { axis: 1, side: 'Height', place: 'Up–down', ways: ['down', 'up'] },
];
const CUTS = 'Its edge cuts through something that you built.';
const EMPTY = 'There is nothing to export: the region is all water, or all solid rock. Move it, or make it larger.';

interface Props {
  page: Page;
  sim: Simulation;
  name: string;
}

const withPart = (vector: Vec3, axis: number, part: number) => perAxis((each) => (each === axis ? part : vector[each]));

function RegionEditor({ page, sim, name, suggestion }: Props & { suggestion: Suggestion }) {
  const [survey, works, submarine] = useMemo(() => {
    const made = surveyAround(resource(sim.world, BaseTerrain), suggestion.box);
    return [made, worksIn(sim, grow(made.box, MAX_SIDE / 2)), sim.submarine.position] as const;
  }, [sim, suggestion]);
  const [region, setRegion] = useState(suggestion.box);
  const [emptyRegion, setEmptyRegion] = useState<unknown>();
  const [progress, setProgress] = useState<number>();
  const [middle, sides] = [middleOf(region), sidesOf(region)];

  async function exportRegion(): Promise<void> {
    try {
      setProgress(0);
      download(name, 'model', await sim.exportGlb(region, setProgress));
    } catch (error) {
      // The sliders keep to an export's limits, which leaves one refusal.
      if (!(error instanceof InputError)) throw error;
      setEmptyRegion(region);
    } finally {
      setProgress(undefined);
    }
  }

  return (
    <>
      <div class="hadal-region">
        <div class="hadal-plans">
          {([1, 2] as const).map((axis) => (
            <Plan {...{ axis, survey, region, works, submarine }} />
          ))}
        </div>
        <div>
          {AXES.map(({ axis, side }) => (
            <Slider
              label={side}
              min={SIDE_STEP}
              max={Math.min(MAX_SIDE, sidesOf(survey.box)[axis])}
              step={SIDE_STEP}
              value={sides[axis]}
              format={(metres) => `${metres} m`}
              onChange={(metres) => setRegion(boxOf(middle, withPart(sides, axis, metres)))}
            />
          ))}
          {AXES.map(({ axis, place, ways }) => (
            <Slider
              label={place}
              min={survey.box.min[axis]}
              max={survey.box.max[axis]}
              step={SIDE_STEP / 2}
              value={middle[axis]}
              format={(at) => `${Math.round(Math.abs(at - submarine[axis]))} m ${ways[Number(at >= submarine[axis])]}`}
              onChange={(at) => setRegion(boxOf(withPart(middle, axis, at), sides))}
            />
          ))}
        </div>
      </div>
      <div class="hadal-row">
        <div class="hadal-region-note" role="status">
          <p class="hadal-detail">
            The white box is exported. {region === suggestion.box && suggestion.note} Your work is orange, and the gold
            dot is you.
          </p>
          {cutsThrough(region, works) && <p class="hadal-error">{CUTS}</p>}
          {emptyRegion === region && <p class="hadal-error">{EMPTY}</p>}
        </div>
        <Button look="primary" onPress={() => page.run(exportRegion)}>
          Export model
        </Button>
      </div>
      {progress !== undefined && <Progress label="Exporting" share={progress} />}
    </>
  );
}

/** Lets the player choose a box of the world on a plan, and downloads its rock as a model. */
export function createSurroundingsLayer(page: Page, sim: Simulation, name: string): Layer {
  const suggestions = suggestRegions(sim);
  function View() {
    const [suggestion, choose] = useState(suggestions[0]);
    return (
      <div class="hadal-menu">
        {suggestions.length > 1 && (
          <Tabs
            label="Region"
            options={suggestions}
            format={({ label }) => label}
            value={suggestion}
            onChange={choose}
          />
        )}
        <RegionEditor key={suggestion.label} {...{ page, sim, name, suggestion }} />
      </div>
    );
  }
  return { name: 'Export surroundings', look: 'dialog', View };
}
