// Every feature at three sizes, on shapes that no default was chosen for, to show what is out of proportion.
import { readFileSync } from 'node:fs';
import { generateCommunity, generateExamples, generateRatings, writeCsv } from './generate.mjs';
import { table, time } from './tables.mjs';
import { inJavaScript, onCommandLine } from './timing.mjs';

const sizes = {
  Toy: { users: 60, items: 40, ratings: 700, examples: 120, features: 16 },
  Usual: { users: 2500, items: 700, ratings: 70000, examples: 2500, features: 128 },
  'Ten times': { users: 25000, items: 1500, ratings: 700000, examples: 25000, features: 128 },
};

function jobsAt(name, size) {
  const { users, items, ratings } = size;
  const community = generateCommunity(name, { users, items, likes: ratings / 2, attributes: true });
  const linked = generateCommunity(`${name}/linked`, { users, items, likes: ratings / 2, links: 6 * users });
  const source = generateRatings(`${name}/source.csv`, size);
  const target = generateRatings(`${name}/target.csv`, { users: users / 2, items, ratings: ratings / 5 });
  const examples = generateExamples(name, { ...size, classes: 24, attributes: 20 });
  const rows = readFileSync(target, 'utf8').trimEnd().split('\n').slice(1);
  const pairs = writeCsv(`${name}/pairs.csv`, 'user,item', rows.map((row) => row.split(',').slice(0, 2)).reverse());
  const [cold, filled, zero] = ['cold', 'filled', 'zero'].map((model) => `${name}/${model}.kindling`);
  const baseline = (method) => [
    `fit coldstart --method ${method}`,
    { task: 'fit coldstart', inputs: community, options: { method } },
  ];
  return {
    inspect: { task: 'inspect', inputs: { file: source } },
    'fit coldstart, attributes': { task: 'fit coldstart', inputs: community, model: cold },
    'fit coldstart, links': { task: 'fit coldstart', inputs: linked },
    ...Object.fromEntries(['popularity', 'cbf-knn', 'cos-cos', 'bpr-map', 'cmf', 'loco'].map(baseline)),
    'recommend --explain': {
      task: 'recommend',
      model: cold,
      options: { set: { age: 30, gender: 'F' }, explain: true },
    },
    'recommend for every user': { task: 'recommend', model: cold, inputs: { attributes: community.attributes } },
    'evaluate coldstart, one split': { task: 'evaluate coldstart', inputs: community, options: { splits: 1 } },
    'fit transfer': { task: 'fit transfer', inputs: { source, target }, model: filled },
    'load and describe that model': { task: 'describe', model: filled },
    'predict as many pairs as it has ratings': { task: 'predict', model: filled, inputs: { pairs } },
    'recommend --rate': { task: 'recommend', model: filled, options: { rate: { 0: 5, 1: 2 } } },
    'evaluate transfer, one split': { task: 'evaluate transfer', inputs: { source, target }, options: { splits: 1 } },
    'fit factors': { task: 'fit factors', inputs: { ratings: source } },
    'fit zeroshot': { task: 'fit zeroshot', inputs: examples, model: zero },
    classify: { task: 'classify', model: zero, inputs: { features: examples.features } },
    'evaluate zeroshot, one split': { task: 'evaluate zeroshot', inputs: examples, options: { splits: 1 } },
  };
}

export async function everyFeature() {
  const print = table('Every feature: command line / JavaScript', ['Job', ...Object.keys(sizes)]);
  const bySize = Object.entries(sizes).map(([name, size]) => jobsAt(name, size));
  for (const name of Object.keys(bySize[0])) {
    const cells = [];
    for (const jobs of bySize)
      cells.push(`${time(await onCommandLine(jobs[name]))} / ${time(await inJavaScript(jobs[name]))}`);
    print(name, ...cells);
  }
}
