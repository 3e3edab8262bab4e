// Players who see a tournament through: on the game's own port, and on the page.

import { emptyPicture, fold } from '../page/picture/fold.js';
import { isMyBetTurn, myTurn } from '../page/picture/queries.js';
import { connect } from './harness.js';

/** Cards that give each of `players` 20 against the dealer's 17, whoever has the button, so only the bets matter. */
export const winningCards = (...players) => players.flatMap((count) => [...Array(2 * count + 1).fill('T'), '7']);

/** A player who, once told to `play`, bets `amount` at each turn and stands. A token brings back an earlier one. */
export async function entrant(t, server, { name, token }, amount) {
  const [player, picture] = [await connect(t, server, token ? null : name), emptyPicture()];
  player.onMessage = (message) => fold(picture, message, 0);
  const welcome = await (token ? player.must('resume', { token }) : player.must('me'));
  const isAsked = () => picture.table && (isMyBetTurn(picture.table) || myTurn(picture.table));
  return Object.assign(player, {
    token: welcome.token,
    picture,
    /** Plays until `done`, which by default is the end. */
    async play(done = () => player.heard.some(({ type }) => type === 'tournament_over')) {
      while (!done()) {
        if (!isAsked()) await player.until(() => done() || isAsked());
        else if (isMyBetTurn(picture.table)) await player.must('bet', { amount });
        else await player.must(picture.table.phase === 'insurance' ? 'decline' : 'stand');
      }
    },
  });
}

/** Bets what is in the field at each turn and stands, until `done` is in view. */
export async function playUntil(page, done) {
  const move = page
    .locator('#controls:not([aria-busy=true])')
    .locator(':is([data-key=Stand], [data-key=Decline]):enabled, #asking:has-text("Your bet:") + * #place-bet');
  for (;;) {
    await done.or(move).first().waitFor();
    if (await done.isVisible()) return;
    await move.click();
  }
}

/** Registers `owner`, who makes the club friday for the `others`, and returns its invitation. */
export async function foundClub(owner, name, others = []) {
  await owner.must('register', { name, password: 'correct horse' });
  const { invitation } = await owner.must('club', { name: 'friday' });
  for (const member of others) await member.must('club', { invitation });
  return invitation;
}

/** These entrants play a short tournament that counts for friday's season. */
export async function playEvening(players, name) {
  await players[0].must('tournament', { name, club: 'friday', rounds: 2 });
  for (const player of players.slice(1)) await player.must('join', { table: name });
  for (const player of players) player.heard.length = 0;
  await players[0].must('start');
  await Promise.all(players.map((player) => player.play()));
}
