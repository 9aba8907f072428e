// Seeded data of any shape, with enough structure for the methods to find.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export function seeded(seed) {
  let state = seed;
  const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const below = (bound) => Math.floor(uniform() * bound);
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  // Low numbers are the popular ones.
  const skewed = (bound) => Math.floor(uniform() ** 2.5 * bound);
  return { uniform, below, normal, skewed };
}

export function writeCsv(path, header, rows) {
  mkdirSync(join(path, '..'), { recursive: true });
  writeFileSync(path, `${header}\n${rows.join('\n')}\n`);
  return path;
}

const range = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const circles = 23;

/** A popular one of `count`, most often from the circle that the user belongs to. */
function near(user, count, random) {
  const any = random.skewed(count);
  const inCircle = any - (any % circles) + (user % circles);
  return random.uniform() < 0.6 && inCircle < count ? inCircle : any;
}

/** About `count` distinct pairs of a user and something near them, as rows. */
function pairs(users, others, count, random, row) {
  const rows = [];
  for (let user = 0; user < users; user++) {
    const wanted = Math.min(
      others / 2,
      Math.floor((count / users) * (0.25 + 1.5 * random.uniform()) + random.uniform()),
    );
    const chosen = new Set();
    while (chosen.size < wanted) chosen.add(near(user, others, random));
    for (const other of chosen) rows.push(row(user, other));
  }
  return rows;
}

export function generateRatings(path, { users, items, ratings }) {
  const random = seeded(users + items);
  const tastes = (count) => range(count, () => range(7, () => 0.45 * random.normal()));
  const [people, things] = [tastes(users), tastes(items)];
  const rate = (user, item) => {
    const score = people[user].reduce(
      (sum, taste, k) => sum + (k ? taste * things[item][k] : taste + things[item][0]),
      3.5,
    );
    return `${user},${item},${Math.max(1, Math.min(5, Math.round(score + 0.75 * random.normal())))}`;
  };
  return writeCsv(path, 'user,item,rating', pairs(users, items, ratings, random, rate));
}

/** The inputs of `fit coldstart`. Only the kinds of side information that the shape names are made. */
export function generateCommunity(folder, { users, items, likes, links, tags, attributes }) {
  const random = seeded(users + items);
  const write = (name, header, rows) => writeCsv(join(folder, `${name}.csv`), header, rows);
  const liked = pairs(users, items, likes, random, (user, item) => `${user},${item}`);
  // Every item is liked by somebody, so that the catalogue has its full size.
  liked.push(...range(items, (item) => `${item % users},${item}`));
  const inputs = { interactions: write('likes', 'user,item', liked) };
  if (attributes) {
    const person = (user) =>
      `${user},${18 + random.below(50)},${'FM'[random.below(2)]},job ${near(user, circles, random)}`;
    inputs.attributes = write('people', 'user,age,gender,occupation', range(users, person));
  }
  if (links)
    inputs.links = write(
      'links',
      'user,friend',
      pairs(users, users, links, random, (user, other) => `${user},${other}`),
    );
  if (tags) {
    const tagged = (user, tag) => `${user},${tag},${1 + random.skewed(20)}`;
    inputs.tags = write('tags', 'user,tag,count', pairs(users, tags, 19 * users, random, tagged));
  }
  return inputs;
}

/** The inputs of `fit zeroshot`. */
export function generateExamples(folder, { examples, features, classes, attributes }) {
  const random = seeded(examples + features);
  const write = (name, header, rows) => writeCsv(join(folder, `${name}.csv`), header, rows);
  const described = range(classes, () => range(attributes, () => random.below(2)));
  const map = range(features, () => range(attributes, random.normal));
  const looks = described.map((row) =>
    map.map((weights) => weights.reduce((sum, weight, k) => sum + weight * row[k], 0)),
  );
  const example = (index) =>
    looks[index % classes].map((value) => (value + attributes * random.normal()).toFixed(2)).join();
  return {
    features: write('features', range(features, (k) => `f${k}`).join(), range(examples, example)),
    labels: write(
      'labels',
      'class',
      range(examples, (index) => `c${index % classes}`),
    ),
    classes: write(
      'classes',
      `class,${range(attributes, (k) => `a${k}`)}`,
      described.map((row, index) => `c${index},${row}`),
    ),
  };
}
