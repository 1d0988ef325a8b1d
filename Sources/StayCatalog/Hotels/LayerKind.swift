import StayRules

/// A list of a hotel whose members replace and extend its fields, under the name that catalogs and tables give it.
package enum LayerKind: String, CaseIterable, Sendable {
    case roomTypes, ratePlans

    var part: ListingPart { self == .roomTypes ? .roomTypes : .ratePlans }
    var noun: String { self == .roomTypes ? "room type" : "rate plan" }
    var limit: Int { self == .roomTypes ? Limits.maxRoomTypes : Limits.maxRatePlans }
    /// What may stand before the name of a field, as in `room_name`.
    var nouns: [String] { FieldName.list(self == .roomTypes ? "roomType room" : "ratePlan plan") }

    /// A meaning with the names that it has here. Nil if it is the listing's alone.
    func adapt(_ named: Meaning.Named) -> Meaning.Named? {
        var adapted = named
        let usual = named.spellings
        switch named.meaning {
        case .id:
            adapted.spellings = Spellings(
                synonyms: self == .roomTypes ? "roomTypeId roomId" : "ratePlanId planId", hints: "code")
        case .title:
            adapted.spellings = Spellings(synonyms: "name", hints: self == .roomTypes ? "type roomType" : "ratePlan")
        case Meaning(StandardField.guests):
            adapted.spellings = Spellings(
                synonyms: usual.synonyms + " sleepsCount occupancy", hints: usual.hints, guesses: usual.guesses)
        case Meaning(StandardField.roomCount) where self == .roomTypes:
            adapted.spellings = Spellings(
                synonyms: "quantity numberOfRooms noOfRooms numRooms totalRooms roomsCount roomQuantity unitCount",
                hints: "count rooms units inventory qty")
        case Meaning(StandardField.roomCount): adapted.spellings = Spellings()
        case Meaning(ListingPart.roomTypes) where self == .ratePlans:
            adapted.spellings = Spellings(synonyms: "roomTypeIds roomTypeId")
        case Meaning(ListingPart.roomTypes), Meaning(ListingPart.ratePlans), Meaning(ListingPart.geometry),
            .coordinates:
            return nil
        default:
            if StandardField(rawValue: named.meaning.tag).map(StandardField.listingsAlone.contains) == true {
                return nil
            }
        }
        return adapted
    }
}
