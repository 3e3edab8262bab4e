// A tour of every screen, for the pictures and for the checks that each screen must pass.

import { entrant, foundClub, playEvening, playUntil } from './entrants.js';
import {
  button,
  connect,
  fillIn,
  LAN_HOST,
  openTable,
  reload,
  shows,
  standPat,
  startServer,
  typeLine,
  visit,
} from './harness.js';
import { missOne, playLessons } from './learner.js';

const FIRST_CARDS = '8s Kh 5d 8h As 9c Th';
const SECOND_CARDS = '8d Qs 6c 8c Jh 7d 4s';

/** Ann splits to four hands, two more players act, and the visitor in seat 4 splits too. */
const FULL_TABLE = `${FIRST_CARDS} 6h ${SECOND_CARDS} Td 8s 8h 2c 3h 4d Ks Qd 9s Jc 3d Kd 5h 2s Qh`.split(' ');

/** Each calls `at(name, page)` on each of its screens. */
export const TOURS = {
  tables: tourTables,
  tournament: tourTournament,
  trainer: tourTrainer,
  casino: tourCasino,
  club: tourClub,
};

const dialogsOf = (page, at) => async (name, opener, text) => {
  await opener.click();
  await shows(page, 'dialog[open]', text);
  await page.evaluate(() => document.querySelectorAll('dialog[open] details').forEach((each) => (each.open = true)));
  await at(name, page);
  await button(page, 'Close').last().click();
};

async function tourClub(t, browser, device, at) {
  const server = await startServer(t, '--no-limits');
  const names = ['maya', 'ann', 'Bartholomew_the_Bold', 'chen', 'Zoë'];
  const players = await Promise.all(names.map((name, index) => entrant(t, server, { name }, 20 + 10 * index)));
  const [maya, ann, bart, chen] = players;
  const invitation = await foundClub(maya, 'maya', players.slice(1));
  for (const week of [1, 2, 3, 4]) await playEvening(players, `week-${week}`);
  await ann.must('say', { club: 'friday', text: 'Eight o’clock, as ever?' });
  await chen.must('create', { table: 'warm-up', club: 'friday', seats: 3 });
  await bart.must('join', { table: 'warm-up' });

  const page = await visit(t, browser, `${server.url}#club=${invitation}`, device);
  const dialog = dialogsOf(page, at);
  await shows(page, '#join-club', 'Your name');
  await at('club-join', page);
  await button(page.locator('#join-club'), 'Log in').click();
  await fillIn(page, 'maya', 'correct horse');
  await shows(page, '.members', 'Zoë');
  await reload(page);
  await shows(page, '#chat', 'Eight');
  await at('club', page);
  await button(page, 'Season 1').click();
  await shows(page, '.verdict', 'lead');
  await at('season', page);
  await page.locator('.result-of summary').first().click();
  await at('season-result', page);
  await button(page, 'Close').click();
  await dialog('club-member', button(page, 'Manage Bartholomew_the_Bold'), 'Remove from the club');
  await button(page, 'To the lobby').click();
  await button(page, 'Open friday').scrollIntoViewIfNeeded();
  await at('club-lobby', page);
  await dialog('club-new', button(page, 'New club'), 'Club name');

  await server.run('admin', 'maya');
  await button(page, 'Admin').waitFor();
  await button(page, 'Join warm-up').click();
  await chen.must('say', { text: 'What is your password?' });
  await bart.must('report', { name: 'chen', reason: 'asks for passwords' });
  await button(page, 'Admin').click();
  await shows(page, '#reports', 'your password');
  await at('reports', page);
  await dialog('moderate', button(page, 'Moderate chen'), 'Silence');
  await button(page, 'Close').click();
  await dialog('club-people', button(page, 'Table'), 'Tournament for everyone');
  await button(page, 'Table').click();
  await dialog('club-sheet', button(page, 'Open the club'), 'Members');
  await ann.must('create', { table: 'the-longest-name-yet', club: 'friday' });
  await shows(page, '#offered', 'ann has opened');
  await at('offer', page);
  await button(page, 'Table').click();
  await at('offer-in-dialog', page);
  await button(page.locator('#sheet'), 'Not now').click();

  await button(page, 'Tournament for everyone').click();
  await page.getByLabel('Tournament name').fill('week-5');
  await page.getByLabel('Rounds', { exact: true }).fill('1');
  await at('everyone', page);
  await button(page, 'Open the tournament').click();
  await shows(page, '.title', 'week-5');
  for (const player of [ann, bart]) {
    await player.must('join', { table: 'week-5' });
    player.heard.length = 0;
  }
  await button(page, 'Start').click();
  await button(page, 'Pause').click();
  await shows(page, '.paused', 'Resume');
  await at('paused', page);
  await button(page, 'Resume').click();
  await page.locator('.paused').waitFor({ state: 'hidden' });
  await Promise.all([playUntil(page, page.locator('.podium')), ann.play(), bart.play()]);
  await ann.must('again');
  await shows(page, '.rematch', 'ann has opened');
  await at('rematch', page);

  await server.run('ban', 'chen');
  const stranger = await visit(t, browser, server.url, device);
  await shows(stranger, '.barred', 'has been banned');
  await at('barred', stranger);
}

async function tourCasino(t, browser, device, at) {
  const page = await visit(t, browser, (await startServer(t)).url, device);
  const rules = 'es charlie=5 double_after_hit=true side_pairs=true side_poker=true side_twenty=true';
  await typeLine(page, `create strip ${rules} cards=2h,Kh,3h,9c,2c,3c,4c,As,Ah,Kd,9c`);
  await button(page, /^Poker 3.2% house edge/).click();
  await button(page, /^Pairs 6.1%/).click();
  await shows(page, '.on-side', 'Pairs 5');
  await at('side-bets', page);
  await dialogsOf(page, at)('pay-tables', button(page, 'What side bets pay'), '1,000 to 1');
  await button(page, 'Bet').click();
  await shows(page, '#prompt', 'You have 5 against 10. Give up half');
  await at('early-surrender', page);
  for (const [move, next] of [
    ['Play on', 'Your turn: 5'],
    ['Hit', 'turn: 7'],
    ['Hit', 'turn: 10'],
    ['Double', 'You won 50'],
  ]) {
    await page.locator('.dealer').click();
    await button(page, move).click();
    await shows(page, '#prompt', next);
  }
  await shows(page, '.hand .result', 'Charlie +10');
  await shows(page, '.on-side', 'Poker +45');
  await at('charlie', page);
  await button(page, 'Bet').click();
  await button(page, 'Even money').waitFor();
  await at('even-money', page);
}

async function tourTrainer(t, browser, device, at) {
  const page = await visit(t, browser, (await startServer(t)).url, device);
  const dialog = dialogsOf(page, at);
  await at('trainer-lobby', page);
  await dialog('no-progress', button(page, 'Progress'), 'Nothing yet');
  await dialog('coach', button(page, 'Coach'), 'Start here');
  await dialog('drills', button(page, 'Drills'), 'True count');

  await button(page, 'Learn to play').click();
  await button(page, 'Stand').click();
  await shows(page, '#advice', 'Try hit');
  await at('learn', page);
  await playLessons(page, at);
  await button(page, 'To the drill').waitFor();
  await at('learn-over', page);

  await typeLine(page, 'drill seed=1');
  await shows(page, '.feedback', 'Choose the best play');
  await missOne(page);
  await at('drill-missed', page);
  await dialog('why', button(page, 'Why'), 'How the dealer ends');
  await button(page, 'Next').click();
  await at('drill', page);
  await dialog('progress', button(page, 'Progress'), 'Weak spots');
  await button(page, 'Chart').click();
  await shows(page, '#strategy', 'Hard totals');
  await at('chart', page);
  await dialog('cell', button(page, /^Soft 18 against a 9/), 'How the dealer ends');
  await button(page, 'Odds').click();
  for (const rank of ['ace', '7']) await button(page, `Add ${rank}`).click();
  await shows(page, '#odds', 'Best is');
  await at('odds', page);
  await button(page, 'Close').click();

  await typeLine(page, 'drill indices seed=1 decks=2 soft17=stand');
  await shows(page, '.question', 'True count');
  await at('indices', page);
  await typeLine(page, 'drill count rounds seconds=10 seed=1');
  await button(page, 'Start').click();
  await shows(page, '.flash', '1 of');
  await at('count', page);
  await button(page, 'Drills').click();
  await at('drills-count', page);
  await button(page, 'Close').click();
  await typeLine(page, 'drill truecount seed=1');
  await shows(page, '.tray', 'Discards');
  await at('tray', page);
  for (const key of ['9', '9', 'Answer', 'Next']) await button(page, key).click();
  await shows(page, '#prompt', 'How many units');
  await at('ramp', page);

  await typeLine(page, 'coach basic');
  await button(page, 'Close').click();
  await typeLine(page, 'create home cards=T,6,3,T,2');
  await button(page, 'Bet').click();
  await button(page, 'Hit').click();
  await shows(page, '#advice', 'Coach:');
  await at('corrected', page);
  await button(page, 'Stand').click();
  await shows(page, '.title', 'Round 2');
  await dialog('review-scope', button(page, 'Review'), 'lent chips');
  await typeLine(page, '/twentyone cards=T,6');
  await shows(page, '#prompt', 'You have 16');
  await dialog('why-twentyone', button(page, 'Why'), 'A hit busts');
}

async function tourTournament(t, browser, device, at) {
  const server = await startServer(t, '--no-limits');
  const names = ['ann', 'Bartholomew_the_Bold', 'chen', 'dev', 'Zoë'];
  const others = await Promise.all(names.map((name, index) => entrant(t, server, { name }, 20 + 10 * index)));
  await others[0].must('tournament', { name: 'the-longest-name-yet', rules: { soft17: 'stand' } });
  const page = await visit(t, browser, server.url, device);
  const dialog = dialogsOf(page, at);
  await typeLine(page, 'name maya');
  await button(page, 'Watch the-longest-name-yet').scrollIntoViewIfNeeded();
  await at('cup-lobby', page);
  await dialog('cup-create', button(page, 'New tournament'), 'Eliminations');

  await typeLine(page, 'tournament friday rounds=8 eliminate=7 seed=1 turn_seconds=90 bet_seconds=90');
  await shows(page, '.title', 'friday');
  for (const player of others) await player.must('join', { table: 'friday' });
  await button(page, 'Bots').click();
  await button(page, 'Enter tournament').click();
  await button(page, 'Close').click();
  await shows(page, '.waiting', '7 entered');
  await at('cup-waiting', page);
  await dialog('cup-people', button(page, 'People'), 'Zoë');
  await button(page, 'Start').click();
  await page.getByLabel('Chips to bet').fill('50');
  const played = Promise.all(others.map((player) => player.play()));
  await playUntil(page, page.locator('.race', { hasText: 'Round 7 of' }));
  await shows(page, '#prompt', 'Your bet');
  await at('cup-betting', page);
  await dialog('cup-standings', button(page, 'Standings'), 'Round 6');
  await button(page, 'Bet').click();
  await shows(page, '#prompt', /Your turn|Insurance/);
  await at('cup-playing', page);
  await Promise.all([playUntil(page, page.locator('.podium')), played]);
  await at('cup-podium', page);
}

async function tourTables(t, browser, device, at) {
  const server = await startServer(t);
  const [ann, bo, host, cook] = await Promise.all(
    ['ann', 'Bartholomew_the_Bold', 'chen', 'dev'].map((name) => connect(t, server, name)),
  );
  const rules = { soft17: 'stand', double_after_split: false };
  await bo.must('create', { table: 'high-rollers', preset: 'double-deck', rules, min_bet: 50, max_bet: 1000 });
  await cook.must('create', { table: 'kitchen' });
  await cook.must('bot', { player: 'basic' });

  const url = server.url.replace('127.0.0.1', LAN_HOST);
  const page = await visit(t, browser, url, device);
  const dialog = dialogsOf(page, at);
  await typeLine(page, 'name maya');
  await shows(page, '#me', 'maya');
  await shows(page, '.tables li:has-text("high-rollers")', '%');
  await page.evaluate(() => scrollTo(0, 0));
  await at('lobby', page);
  await dialog('guest', button(page, 'Register'), 'Show the password');
  await typeLine(page, 'register maya correct horse');
  await button(page, 'Register').waitFor({ state: 'detached' });
  await dialog('account', page.locator('#me'), 'Log out');
  await dialog('create', button(page, 'New table'), 'House rules');
  await dialog('help', button(page, 'Help'), 'Take a card');
  await button(page, 'Help').click();
  await button(page, 'List the commands').click();
  await shows(page, 'dialog[open] code', 'twentyone');
  await at('commands', page);
  await button(page, 'Close').click();

  await typeLine(page, 'create mine private=true ');
  await shows(page, '#prompt', 'Bet 5 to 500');
  await at('betting', page);
  for (const round of [1, 2, 3, 4]) await standPat(page, 'Bet', round);
  await at('alone', page);
  await dialog('review', button(page, 'Review'), 'Luck');
  await dialog('bots', button(page, 'Bots'), 'counter');
  await dialog('invite', button(page, 'Invite'), 'join mine-');
  await dialog('stats', button(page, 'Stats'), 'Blackjacks');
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
  await page.goto(`${url}#table=friday`);
  await shows(page, '.title', 'friday');
  for (const player of ['basic', 'counter', 'cautious']) await ann.must('bot', { player });
  await ann.must('bet', { amount: 25 });
  await bo.must('bet', { amount: 130 });
  await host.must('bet', { amount: 10 });
  await shows(page, '[aria-label^="Seat 3"]', '10');
  await at('full-betting', page);
  await page.getByLabel('Chips to bet').fill('50');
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
  await dialog('standings', button(page, 'Standings'), 'mistakes');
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

  await typeLine(page, 'name Wolfgang_Amadeus_Moz');
  await typeLine(page, 'create the-longest-name-yet cards=T,8,5,A,9,8,6,7');
  await shows(page, '#prompt', 'Bet');
  for (const seat of [2, 3]) {
    await typeLine(page, '/join the-longest-name-yet');
    await page.getByLabel(`Chips to bet on seat ${seat}`).waitFor();
  }
  await page.getByLabel('Chips to bet on seat 3').fill('9999');
  await button(page, 'Bet').click();
  await shows(page, '#toast', 'whole number');
  await at('three-seats', page);
  await button(page, 'Bet').click();
  await shows(page, '#prompt', 'Insurance?');
  await at('insurance', page);
  await dialog('leave', button(page, 'Leave'), 'Keep playing');
  await button(page, 'Leave').click();
  await button(page, 'Leave anyway').click();

  await button(page, 'Watch kitchen').click();
  await shows(page, '.title', 'Watching');
  await at('watching', page);

  await typeLine(page, '/create plain classic cards=T,9,6,8');
  await button(page, 'Deal').click();
  await shows(page, '#prompt', 'Your turn: 16');
  await at('classic', page);
  await button(page, 'Stand').click();
  await shows(page, '.title', 'Round 2');

  await typeLine(page, '/create broke min_bet=25 chips=40 cards=T,T,7,T');
  await shows(page, '.title', 'broke');
  await standPat(page, 'Bet', 1);
  await button(page, 'Rebuy').waitFor();
  await at('rebuy', page);

  await openTable(ann, 'hasty', 'A 9 K 8 A 9 K 8', { bet_seconds: 0.01 });
  await typeLine(page, '/join hasty');
  for (const round of [1, 2]) {
    await shows(page, '.title', `hastyPractice · Round ${round}`);
    await ann.must('bet', { amount: 10 });
  }
  await shows(page, '#prompt', 'You are sitting out');
  await at('sitting-out', page);

  await server.stop('SIGTERM');
  await shows(page, '#connection', 'Reconnecting');
  await at('reconnecting', page);
}
