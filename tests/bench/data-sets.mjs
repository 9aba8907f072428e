// The public data sets as task inputs, or generated data of their shapes where there is no folder of them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateCommunity, generateExamples, generateRatings, seeded, writeCsv } from './generate.mjs';

const fields = (path, separator) =>
  readFileSync(path, 'latin1')
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => line.split(separator));
const halved = (rating) => Math.max(1, Math.ceil(rating / 2));

function publicSets(folder) {
  const at = (path) => join(folder, path);
  const ratings = (name, rows, rescale = Number) =>
    writeCsv(
      `${name}.csv`,
      'user,item,rating',
      rows.map(([user, item, rating]) => `${user},${item},${rescale(rating)}`),
    );
  return {
    movieLens100k: () => ({
      interactions: at('ml-100k/u.data'),
      attributes: writeCsv(
        'people.csv',
        'user,age,gender,occupation',
        fields(at('ml-100k/u.user'), '|').map((row) => row.slice(0, 4)),
      ),
    }),
    blogCatalog: () => ({ interactions: at('blogcatalog/groups.csv'), links: at('blogcatalog/links.csv') }),
    lastFm: () => ({
      interactions: at('lastfm/user_artists.dat'),
      links: at('lastfm/user_friends.dat'),
      tags: at('lastfm/user_tags.csv'),
    }),
    cub: () => ({ features: at('cub/features.npy'), labels: at('cub/labels.csv'), classes: at('cub/classes.csv') }),
    movieLens1m: () => ratings('ml-1m', fields(at('ml-1m/ratings.dat'), '::')),
    bookCrossing: () => ratings('books', fields(at('bookcrossing/ratings.csv'), ',').slice(1), halved),
  };
}

const generatedSets = {
  movieLens100k: () => generateCommunity('ml-100k', { users: 943, items: 1682, likes: 55000, attributes: true }),
  blogCatalog: () => generateCommunity('blogs', { users: 10312, items: 39, likes: 14476, links: 333983 }),
  lastFm: () => generateCommunity('music', { users: 1892, items: 17632, likes: 75000, links: 12717, tags: 9749 }),
  cub: () => generateExamples('birds', { examples: 11788, features: 1000, classes: 200, attributes: 312 }),
  movieLens1m: () => generateRatings('ml-1m.csv', { users: 6040, items: 3706, ratings: 1000209 }),
  bookCrossing: () => generateRatings('books.csv', { users: 2273, items: 3716, ratings: 57862 }),
};

/** Each set is prepared in the current folder when it is first used. */
export function dataSets(folder) {
  const makers = {
    ...(folder ? publicSets(folder) : generatedSets),
    youTube: () => generateCommunity('youtube', { users: 1138499, items: 47, likes: 1600000, links: 2990443 }),
    flickr: () => generateCommunity('flickr', { users: 80513, items: 195, likes: 107741, links: 5899882 }),
  };
  const made = {};
  return new Proxy(made, { get: (_, name) => (made[name] ??= makers[name]()) });
}

/** A random 80% of the ratings, and the rest. */
export function split(path) {
  const [header, ...rows] = fields(path, ',');
  const random = seeded(7);
  const parts = [[], []];
  for (const row of rows) parts[Number(random.uniform() < 0.2)].push(row);
  return parts.map((part, index) => writeCsv(`${path}.${index ? 'test' : 'train'}.csv`, header, part));
}
