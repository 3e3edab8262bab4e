//! Taking a bet back, repeating one, and skipping a seat.

use crate::home::{Home, friend};
use crate::support::Server;

#[test]
fn a_bet_is_taken_back_and_a_seat_is_skipped() {
    let server = Server::start();
    let mut bob = friend(&server, "bob");
    bob.does("create den bet_seconds=0 chips=1000");
    let mut ann = Home::new(&server.address).terminal("--name ann join den");
    ann.see("Your bet").press("200\r").see("800 practice chips").see("u undo bet").press("u");
    ann.see("1000 practice chips").see("Your bet").press("a").see("3 ann");
    ann.press("\t0").see("bet [0] 200").press("\r").see("800 practice chips");
    assert_eq!(ann.see("Waiting for the others").moves(), "Waiting for the others u undo bet o pass");
}

#[test]
fn side_bets_are_repeated_with_the_main_bet() {
    let server = Server::start();
    let mut ann = Home::new(&server.address).terminal("create side_pairs=true cards=T,9,9,T,T,9,8,T");
    ann.see("z side bet").press("zpairs 5\r").see("●5").press("20\r").see("s stand").press("s").see("You lose 5");
    ann.see("m same again").press("m").see("Your side bets: pairs ●5").see("►18 ●20");
}
