import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { after, test } from 'node:test';

import { kindling, open, sample, startDisplay } from './driver.mjs';

const display = await startDisplay();
after(display.stop);

const ask = (...words) => JSON.parse(kindling(...words, '--format', 'json'));
const cuisines = ['--interactions', sample('cuisines/ratings.csv'), '--attributes', sample('cuisines/people.csv')];

/** Checks the list on the screen against the command line's, for the same model and user. */
function assertList(rows, model, ...profile) {
  const expected = ask('recommend', model, ...profile.flatMap((pair) => ['--set', pair])).recommendations;
  assert.deepEqual(
    rows.map((row) => row[1]),
    expected.map((record) => record.item),
  );
  rows.forEach((row, i) => assert.ok(Math.abs(parseFloat(row[2]) - 100 * expected[i].score) < 0.51));
}

test('the list follows the form and the settings, by mouse and by keyboard', async (t) => {
  const app = await open(t, display, ['--query', 'lambda=0.1&beta=200&rank=4&set.age=18-29']);
  const model = app.path('model');
  const fit = (rank) =>
    kindling('fit', 'coldstart', ...cuisines, '--lambda=0.1', '--beta=200', '--rank', rank, '-o', model);
  fit('4');
  await app.until((node) => assertList(node('recommendations').rows, model, 'age=18-29'));

  await app.click('pin');
  await app.click('set.region');
  await app.click('set.region=Pacific');
  await app.until((node) => {
    assertList(node('recommendations').rows, model, 'age=18-29', 'region=Pacific');
    assert.ok(node('recommendations').rows.some((row) => row[2] !== row[4]));
  });

  await app.click('setting.rank', 0);
  await app.until((node) => assert.equal(node('setting.rank').value, '0'));
  app.keys('Right');
  fit('1');
  await app.until((node) => {
    assert.equal(node('setting.rank').value, '1');
    assertList(node('recommendations').rows, model, 'age=18-29', 'region=Pacific');
  });
  app.keys('Tab');
  await app.until((node) => assert.ok(node('setting.corruption').focused));
});

test('Tab, Enter and the arrows work a pick-list', async (t) => {
  const app = await open(t, display, ['--query', 'hide=header,samples&set.age=']);
  app.keys('Tab', 'Tab', 'Tab', 'Tab');
  await app.until((node) => assert.ok(node('set.age').focused));
  app.keys('Return');
  await app.until((node) => assert.ok(node('set.age=').focused));
  app.keys('Down', 'Return');
  await app.until((node) => assert.equal(node('set.age').value, '18-29'));
});

test('two files as arguments are previewed, predicted, exported and saved without the source', async (t) => {
  const [source, target] = [sample('cuisines/ratings.csv'), sample('toy/target.csv')];
  const app = await open(t, display, [source, target]);
  await app.until((node) => {
    assert.equal(node('file.source').label, 'ratings.csv');
    assert.deepEqual(node('preview').rows[0], ['R1', 'Thriller', '5']);
  });
  await app.click('import.use');
  const model = app.path('model');
  kindling('fit', 'transfer', '--source', source, '--target', target, '-o', model);
  const { rating } = ask('predict', model, '--user', 'R1', '--item', 'Spy novel').predictions[0];
  await app.until((node) => assert.ok(Math.abs(node('completed').rows[0][3] - rating) < 1e-3));

  await app.click('view.data');
  const csv = app.path('a name; with $(signs).csv');
  app.answerDialog(csv);
  await app.click('export.transfer.completed');
  await app.until(() => assert.equal(readFileSync(csv, 'utf8'), kindling('predict', model, '--format', 'csv')));

  const saved = app.path('saved.kindling');
  app.answerDialog(saved);
  await app.click('export.transfer.model');
  await app.until(() => assert.ok(!readFileSync(saved, 'latin1').includes('Argentina')));
  await app.click('choose-file');
  await app.until((node, page) => {
    assert.ok(page.nodes.some((entry) => entry.label === 'The model in saved.kindling.'));
    assert.ok(Math.abs(node('completed').rows[0][3] - rating) < 1e-3);
  });
});

test('the pipeline steps, and a small matrix is edited in place', async (t) => {
  const app = await open(t, display, ['--query', 'view=transfer&dataset=toy&step=4']);
  await app.until((node) => assert.equal(node('codebook').rows.length, 2));
  await app.click('next');
  const threes = (node) =>
    node('target')
      .rows.flat()
      .filter((cell) => cell === '3').length;
  await app.until((node) => assert.equal(threes(node), 0));
  await app.click('target.cells', 0.1, 0.1);
  await app.click('rate.3');
  await app.until((node) => assert.equal(threes(node), 1));
  await app.click('undo-edits');
  await app.until((node) => assert.equal(threes(node), 0));
});

test('hidden digits are recognised, and compared with the baselines', async (t) => {
  const app = await open(t, display, ['--query', 'view=zeroshot&unseen=3&unseen=4']);
  await app.click('unseen.7');
  const files = ['--features', sample('digits/pixels.csv'), '--labels', sample('digits/labels.csv')];
  const job = [
    'zeroshot',
    ...files,
    '--classes',
    sample('digits/segments.csv'),
    '--unseen=3',
    '--unseen=4',
    '--unseen=7',
  ];
  const fitted = ask('fit', ...job, '-o', app.path('model'));
  await app.until((node) => {
    assert.deepEqual(
      node('confusion').rows.map((row) => row.slice(1).map(Number)),
      fitted.confusion.values,
    );
  });
  await app.click('view.compare');
  const accuracies = ask('evaluate', ...job).comparison.map((row) => row.accuracy);
  await app.until((node) => {
    assert.equal(node('comparison').rows.length, accuracies.length);
    assert.ok(Math.abs(node('comparison').rows[0][1] - Math.max(...accuracies)) < 0.051);
  });
});

test('classes of your own are hidden from two on', async (t) => {
  const files = ['pixels', 'labels', 'segments'].map((name) => sample(`digits/${name}.csv`));
  const app = await open(t, display, ['--query', 'view=data']);
  await app.click('goal.zeroshot');
  for (const [index, input] of ['features', 'labels', 'classes'].entries()) {
    app.answerDialog(files[index]);
    await app.click(`choose.${input}`);
    await app.until((node) => assert.ok(node(`remove.${input}`)));
  }
  await app.click('import.use');
  await app.click('unseen.3');
  await app.click('unseen.6');
  await app.until((node) => assert.deepEqual(node('confusion').columns, ['', '3', '6']));
});

test('a failed import names the cause and leaves the work as it was', async (t) => {
  const app = await open(t, display);
  const before = await app.until((node) => node('recommendations').rows);
  await app.click('view.data');
  const files = {
    interactions: 'user,item\nΖωή,Чай\nbo,%s ##cake\n',
    attributes: 'user,colour\nsomeone,red\nelse,blue\nthird,red\n',
  };
  for (const [input, text] of Object.entries(files)) {
    writeFileSync(app.path(`${input}.csv`), text);
    app.answerDialog(app.path(`${input}.csv`));
    await app.click(`choose.${input}`);
    await app.until((node) => assert.ok(node('preview').rows.flat().includes(text.split(/[\n,]/)[5])));
  }
  await app.click('import.use');
  await app.until((_, page) => assert.match(page.nodes.find((entry) => entry.kind === 'alert').label, /someone/));
  await app.click('view.coldstart');
  await app.until((node) => assert.deepEqual(node('recommendations').rows, before));
});

test('friends are found by typing, and text is copied and pasted', async (t) => {
  const app = await open(t, display, ['--query', 'view=data']);
  const people = Array.from({ length: 30 }, (_, i) => i);
  const files = {
    interactions: `user,item\n${people.map((i) => `u${i},${i % 2 ? 'tea' : 'coffee'}\n`).join('')}`,
    links: `user,friend\n${people.map((i) => `u${i},u${(i + 2) % 30}\n`).join('')}`,
  };
  for (const [input, text] of Object.entries(files)) {
    writeFileSync(app.path(`${input}.csv`), text);
    app.answerDialog(app.path(`${input}.csv`));
    await app.click(`choose.${input}`);
    await app.until((node) => node(`file.${input}`));
  }
  await app.click('import.use');
  await app.click('friend');
  await app.until((node) => assert.ok(node('friend.search').focused));
  app.type('u17');
  app.keys('Return');
  await app.until((node) => {
    assert.equal(node('friend.u17').value, 'true');
    assert.equal(node('recommendations').rows[0][1], 'tea');
  });

  await app.click('details');
  await app.click('setting.seed');
  app.keys('ctrl+a', '4', '2', 'ctrl+a', 'ctrl+c', 'End', 'ctrl+v');
  await app.until((node) => assert.equal(node('setting.seed').value, '4242'));
  await app.click('details');
  await app.until((node) => assert.equal(node('details').value, 'false'));
  app.keys('ctrl+v');
  await app.until((_, page) => assert.ok(page.nodes.some((entry) => entry.label === 'Pasted cells 1')));
});
