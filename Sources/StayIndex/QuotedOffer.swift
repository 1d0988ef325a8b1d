import StayPricing
import StayRecords
import StayRules

/// An offer with what it costs the party of one room.
package struct QuotedOffer {
    package let offer: Offer
    package let party: Party
    package let charges: Charges
    /// Nil without dates, or if it cannot be booked.
    package var pricedStay: PricedStay?

    package init(_ offer: Offer, in segment: Segment, for party: Party, pricedStay: PricedStay? = nil) {
        self.offer = offer
        self.party = party
        charges = segment.homes.charges(of: offer)
        self.pricedStay = pricedStay
    }

    /// `pricePerNight` as a response shows it.
    package func price(by conversion: Conversion) -> Int128 {
        let own = pricedStay?.pricePerNight ?? offer.terms.undatedPrice(wholeUnit: conversion.source.wholeUnit)
        return conversion.convert(price: own, ofListingAt: offer.terms.pricePerNight)
    }
}
