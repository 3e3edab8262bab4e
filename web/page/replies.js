// Where each reply is shown. It looks the same whether a button or a typed command asked for it.

import { inlineCards } from './cards.js';
import { showCoach } from './coach.js';
import { el } from './dom.js';
import { capitalised } from './format.js';
import { showCommands } from './help.js';
import { drawTables, drawTournaments } from './lobby.js';
import { showBots } from './people.js';
import { showProgress } from './progress.js';
import { showReview } from './review.js';
import { closeDialog, showSheet } from './sheet.js';
import { showHistory, showLeaders, showStats } from './stats.js';
import { drawRecord, showChart } from './strategy-chart.js';
import { chat } from './talk.js';
import { cellName } from './trainer.js';
import { showWhy } from './why.js';

/** @import { Messages, Picture, Reply } from '../model.js' */
/** @import { Request } from '../wire.js' */
/** @import { Cause } from './link.js' */
/** @import { Page } from './lobby.js' */

/** Some replies are completed by the events that come just before them. */
export class Replies {
  /** @type {Partial<Messages>} */
  #before = {};

  /** @param {Reply} message @param {Picture} picture @param {Cause | null} cause @returns {Page | undefined} of a `tables` */
  take(message, picture, cause) {
    const { quiet, request = null } = cause ?? {};
    if (['ranked', 'tournaments', 'tournament_record', 'reviewed'].includes(message.type)) {
      return void Object.assign(this.#before, { [message.type]: message });
    }
    const { ranked, tournaments: { tournaments } = {}, tournament_record: record, reviewed } = this.#before;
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
    else if (message.type === 'review' && reviewed) {
      showReview(message, reviewed, request?.type === 'review_rounds' && Boolean(request.before));
    } else if (!quiet) present(message, picture, request);
    return undefined;
  }
}

/** @param {Reply} message @param {Picture} picture @param {Request | null} request */
function present(message, picture, request) {
  const { table, tournament, drill } = picture;
  switch (message.type) {
    case 'chat':
      return chat(message.name, message.text);
    case 'history':
      return showHistory(message);
    case 'leaderboard':
      return showLeaders(message, picture);
    case 'why': {
      const cell = request?.type === 'odds' && request.cell;
      if (cell) return showWhy(message, capitalised(cellName(cell)), drawRecord(cell));
      // The next question may be on the felt by now.
      const { cards, upcard } = (message.taken && drill?.last?.question) || {};
      return showWhy(
        message,
        'Why',
        cards && upcard && el('p', {}, inlineCards(cards), ' against ', inlineCards([upcard])),
      );
    }
    case 'coach':
      return showCoach(message.level, message.system ?? 'hi-lo');
    case 'progress':
      return showProgress(message);
    case 'chart':
      return showChart(message);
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
