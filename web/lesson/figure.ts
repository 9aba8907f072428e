// The lesson's own figure, drawn from the JavaScript API: how one attribute moves each cuisine's chances.
import { fitColdStart, type Model } from 'kindling-wasm';

import { download } from '../engine/download.ts';
import { messageOf } from '../engine/error.ts';
import { byId, create } from '../common/dom.ts';

interface Attribute {
  name: string;
  choices: string[];
}

interface Shift {
  item: string;
  anyone: number;
  thisGroup: number;
}

const shownEachWay = 5;

async function chances(model: Model, profile: Record<string, string>): Promise<Map<string, number>> {
  const list = await model.recommend(profile, { top: 1000 });
  return new Map(list.map(({ item, score }) => [item, score]));
}

/** The cuisines that gain the most against the average group, then those that lose the most. */
async function largestShifts(model: Model, { name, choices }: Attribute, choice: string): Promise<Shift[]> {
  const groups = await Promise.all(choices.map((value) => chances(model, { [name]: value })));
  const average = (item: string) => groups.reduce((sum, group) => sum + (group.get(item) ?? 0), 0) / groups.length;
  const shifts = [...(groups[choices.indexOf(choice)] ?? [])]
    .map(([item, thisGroup]) => ({ item, thisGroup, anyone: average(item) }))
    .sort((a, b) => b.thisGroup - b.anyone - (a.thisGroup - a.anyone));
  return [...shifts.slice(0, shownEachWay), ...shifts.slice(-shownEachWay)];
}

function row({ item, anyone, thisGroup }: Shift): HTMLElement {
  const percent = (chance: number) => `${Math.round(100 * chance)}%`;
  const track = create('span', { className: thisGroup < anyone ? 'track down' : 'track' }, create('i'));
  track.style.cssText = `--from: ${anyone}; --to: ${thisGroup}`;
  const cells = [create('td', {}, track), create('td', {}, `${percent(anyone)} to ${percent(thisGroup)}`)];
  return create('tr', {}, create('th', { scope: 'row' }, item), ...cells);
}

export async function drawFigure(): Promise<void> {
  const chooser = byId('group', HTMLSelectElement);
  const body = byId('shifts', HTMLTableSectionElement);
  try {
    const read = async (name: string) => (await download(`../samples/cuisines/${name}`)).text();
    const [interactions, attributes] = await Promise.all([read('ratings.csv'), read('people.csv')]);
    const model = await fitColdStart({ interactions, attributes });

    const groups = (model.report.attributes as Attribute[]).flatMap((attribute) =>
      attribute.choices.map((choice) => ({ attribute, choice })),
    );
    chooser.append(...groups.map(({ attribute, choice }) => new Option(`${attribute.name}: ${choice}`)));
    const show = async () => {
      const group = groups[chooser.selectedIndex];
      const shifts = group ? await largestShifts(model, group.attribute, group.choice) : [];
      if (group === groups[chooser.selectedIndex]) body.replaceChildren(...shifts.map(row));
    };
    chooser.addEventListener('change', () => void show());
    await show();
  } catch (error) {
    body.replaceChildren(create('tr', {}, create('td', { colSpan: 3 }, messageOf(error))));
  }
}
