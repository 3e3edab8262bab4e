// Where each reply is shown. It looks the same whether a button or a typed command asked for it.

import { showBots } from './company.js';
import { showCommands } from './help.js';
import { drawTables } from './lobby.js';
import { showHistory, showLeaders, showStats } from './record.js';
import { showReview } from './review.js';
import { closeDialog, showSheet } from './sheet.js';
import { chat } from './talk.js';

/** @import { Listing, Picture, Reply } from '../model.js' */

/** @param {Reply} message @param {Picture} picture @param {Listing[]} listings those of a `tables` */
export function present(message, picture, listings) {
  switch (message.type) {
    case 'chat':
      return chat(message.name, message.text);
    case 'stats':
      return showStats(message);
    case 'history':
      return showHistory(message);
    case 'leaderboard':
      return showLeaders(message, picture.name);
    case 'review':
      return showReview(message);
    case 'bots':
      return showBots(message, Boolean(picture.table?.you.length));
    case 'tables':
      return showSheet('Tables', drawTables(listings));
    case 'help':
      return showCommands(message.text);
    case 'goodbye':
      return closeDialog();
    case 'seated':
      return message.you && closeDialog();
  }
}
