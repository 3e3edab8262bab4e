//! Has a say in every shuffle, so that the server cannot choose the cards.

use blackjack_protocol::{Hex32, Picture, Request};

#[derive(Default)]
pub(super) struct Contributor {
    /// The shoe that has had its contribution.
    served: Option<Hex32>,
}

impl Contributor {
    /// The contribution that is due, if any. It is drawn only now that the server is bound to its seed.
    pub(super) fn contribution(&mut self, picture: &Picture) -> Option<Request> {
        let shoe = picture.table().filter(|table| !table.you.is_empty()).and_then(|table| table.next_shoe);
        let is_new = std::mem::replace(&mut self.served, shoe) != shoe;
        (is_new && shoe.is_some()).then(|| Request::Entropy { value: Hex32(rand::random()).to_string(), shoe })
    }
}
