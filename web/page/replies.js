// Where each reply is shown. It looks the same whether a button or a typed command asked for it.

import { showBots } from './company.js';
import { showCommands } from './help.js';
import { drawTables, drawTournaments } from './lobby.js';
import { showHistory, showLeaders, showStats } from './record.js';
import { showReview } from './review.js';
import { closeDialog, showSheet } from './sheet.js';
import { chat } from './talk.js';

/** @import { Messages, Picture, Reply } from '../model.js' */
/** @import { Page } from './lobby.js' */

/** Some replies are completed by the events that come just before them. */
export class Replies {
  /** @type {Partial<Messages>} */
  #before = {};

  /** @param {Reply} message @param {Picture} picture @param {boolean} quiet @returns {Page | undefined} of a `tables` */
  take(message, picture, quiet) {
    if (['ranked', 'tournaments', 'tournament_record'].includes(message.type)) {
      return void Object.assign(this.#before, { [message.type]: message });
    }
    const { ranked, tournaments: { tournaments } = {}, tournament_record: record } = this.#before;
    this.#before = {};
    if (message.type === 'tables') {
      const listings = message.tables.map((info) => ({
        ...info,
        ranked: Boolean(ranked?.tables.includes(info.table)),
      }));
      if (!quiet) showSheet('Tables', tournaments && drawTournaments(tournaments), drawTables(listings));
      return { listings, tournaments: tournaments ?? [], next: message.next };
    }
    // With no `tables` behind it, it was itself a reply.
    if (tournaments) showSheet('Tournaments', drawTournaments(tournaments));
    if (message.type === 'stats') showStats(message, record);
    else if (!quiet) present(message, picture);
    return undefined;
  }
}

/** @param {Reply} message @param {Picture} picture */
function present(message, { name, table, tournament }) {
  switch (message.type) {
    case 'chat':
      return chat(message.name, message.text);
    case 'history':
      return showHistory(message);
    case 'leaderboard':
      return showLeaders(message, name);
    case 'review':
      return showReview(message);
    case 'bots':
      return showBots(
        message,
        tournament ? tournament.state === 'entering' && 'Enter' : Boolean(table?.you.length) && 'Seat',
      );
    case 'help':
      return showCommands(message.text);
    case 'goodbye':
      return closeDialog();
    case 'seated':
      return message.you && closeDialog();
  }
}
