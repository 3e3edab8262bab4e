// A tour of every screen, for the pictures and for the checks that each screen must pass.

import { button, connect, shows, standPat, startServer, typeLine, visit } from './harness.js';

const FIRST_CARDS = '8s Kh 5d 8h As 9c Th';
const SECOND_CARDS = '8d Qs 6c 8c Jh 7d 4s';

/** Ann splits to four hands, two more players act, and the visitor in seat 4 splits too. */
const FULL_TABLE = `${FIRST_CARDS} 6h ${SECOND_CARDS} Td 8s 8h 2c 3h 4d Ks Qd 9s Jc 3d Kd 5h 2s Qh`.split(' ');

/** Calls `at(name, page)` on each screen. */
export async function tour(t, browser, device, at) {
  const server = await startServer(t);
  const [ann, bo, host] = await Promise.all(
    ['ann', 'Bartholomew_the_Bold', 'chen'].map((name) => connect(t, server, name)),
  );
  await bo.must('create', { table: 'high-rollers', preset: 'double-deck', min_bet: 50, max_bet: 1000 });
  await host.must('create', { table: 'kitchen', preset: 'classic' });
  await host.must('bot', { player: 'basic' });

  const page = await visit(t, browser, server.url, device);
  const dialog = async (name, opener, text) => {
    await opener.click();
    await shows(page, 'dialog[open]', text);
    await at(name, page);
    await button(page, 'Close').click();
  };
  await typeLine(page, 'register maya correct horse');
  await shows(page, '#me', 'maya');
  await shows(page, '.tables li:has-text("high-rollers")', '%');
  await page.evaluate(() => scrollTo(0, 0));
  await at('lobby', page);
  await dialog('account', page.locator('#me'), 'Log out');
  await dialog('create', button(page, 'New table'), 'House rules');
  await dialog('help', button(page, 'Help'), 'Take a card');
  await typeLine(page, 'help commands');
  await shows(page, 'dialog[open] pre', 'twentyone');
  await at('commands', page);
  await button(page, 'Close').click();

  await typeLine(page, 'create mine private=true ');
  await shows(page, '#prompt', 'Bet 5 to 500');
  await at('betting', page);
  for (const round of [1, 2, 3, 4]) await standPat(page, 'Bet', round);
  await at('alone', page);
  await dialog('review', button(page, 'Review'), 'Luck');
  await dialog('bots', button(page, 'Bots'), 'counter');
  await dialog('invite', button(page, 'Invite'), 'join mine');
  await dialog('stats', button(page, 'Stats'), 'Naturals');
  for (const [tab, text] of [
    ['History', 'Dealer'],
    ['Leaders', 'maya'],
  ]) {
    await button(page, 'Stats').click();
    await dialog(tab.toLowerCase(), button(page.locator('#sheet'), tab), text);
  }

  await ann.must('create', { table: 'friday', cards: FULL_TABLE, seed: 1, turn_seconds: 90, bet_seconds: 90 });
  await bo.must('join', { table: 'friday' });
  await host.must('join', { table: 'friday' });
  await page.goto(`${server.url}#table=friday`);
  await shows(page, '[data-mine]', 'maya');
  for (const player of ['basic', 'counter', 'cautious']) await ann.must('bot', { player });
  await ann.must('bet', { amount: 25 });
  await bo.must('bet', { amount: 130 });
  await host.must('bet', { amount: 10 });
  await shows(page, '[aria-label^="Seat 3"]', '10');
  await at('full-betting', page);
  await page.locator('#amount').fill('50');
  await button(page, 'Bet').click();
  await ann.until(({ type }) => type === 'turn');
  for (const action of ['split', 'split', 'split', 'hit', 'hit', 'stand', 'stand', 'stand', 'stand'])
    await ann.must(action);
  await bo.must('stand');
  await host.must('double');
  await shows(page, '#prompt', 'Your turn: 16');
  await button(page, 'Hint').click();
  await shows(page, '#advice', 'split');
  await at('full-hint', page);
  await button(page, /^Split/).click();
  await shows(page, '#prompt', 'Your turn: 11');
  await ann.must('say', { text: 'Eights all round tonight!' });
  await host.must('say', { text: 'Double it, maya' });
  await shows(page, '#chat', 'Double it');
  await at('full-split', page);
  await button(page, 'Double').click();
  await shows(page, '#prompt', 'Your turn: 13');
  await button(page, 'Stand').click();
  await shows(page, '.title', 'Round 2');
  await at('full-results', page);
  await dialog('table', button(page, 'Table'), 'Dealer peeks');

  await typeLine(page, '/twentyone cards=Qh,Ks,7c,7d,7h,Js,6d,9c,2h,8s,Jd,Ac,9h');
  const play = async (...moves) => {
    for (const [total, move] of moves) {
      await shows(page, '#prompt', `You have ${total}`);
      await button(page, move).click();
    }
  };
  await play([20, 'Stand'], [14, 'Hit'], [21, 'Stand'], [16, 'Hit'], [10, 'Hit']);
  await shows(page, '#prompt', 'You have 20');
  await at('twentyone', page);
  await play([20, 'Stand']);
  await shows(page, '.title', 'Round 5');
  await play([20, 'Stand']);
  await shows(page, '.rank', 'Queen');
  await at('twentyone-over', page);

  await typeLine(page, 'logout');
  await shows(page, '#me', 'guest');
  await dialog('guest', page.locator('#me'), 'Register');
}
