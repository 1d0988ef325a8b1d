import StayModel
import StayRules

/// The room types and the rate plans of one listing, until they are checked and joined to it.
struct DraftHotel {
    var roomTypes: [DraftLayer] = []
    var ratePlans: [DraftLayer] = []

    var all: [DraftLayer] { roomTypes + ratePlans }
    var isEmpty: Bool { roomTypes.isEmpty && ratePlans.isEmpty }

    subscript(kind: PartKind) -> [DraftLayer] {
        get { kind == .roomTypes ? roomTypes : ratePlans }
        _modify {
            if kind == .roomTypes { yield &roomTypes } else { yield &ratePlans }
        }
    }

    /// Makes the plans that room types list the hotel's. One whose id is taken has its room type's after it.
    mutating func liftPlans() {
        guard roomTypes.contains(where: { !$0.plans.isEmpty }) else { return }
        let planless = ratePlans.isEmpty ? roomTypes.filter(\.plans.isEmpty).map(\.listing.id) : []
        var ids = Set(ratePlans.map(\.listing.id))
        for room in roomTypes {
            for var plan in room.plans {
                if !ids.insert(plan.listing.id).inserted {
                    plan.listing.id = .string("\(plan.listing.id)-\(room.listing.id)")
                }
                (plan.place, plan.covered) = ("\(room.place).\(plan.place)", [room.listing.id])
                ratePlans.append(plan)
            }
        }
        guard !planless.isEmpty else { return }
        let id: ListingID = ids.contains("standard") ? "standard-rate" : "standard"
        ratePlans.append(DraftLayer(listing: Listing(layer: id), place: "ratePlans", covered: planless))
    }

    /// Gives the listing its layers, without their calendars. If it throws, the listing is as it was.
    func join(to listing: inout Listing) throws(FieldFault) {
        var hotel = listing
        for kind in PartKind.layers { try checkIDs(of: kind) }
        hotel.roomTypes = roomTypes.map(\.listing)
        hotel.ratePlans = try ratePlans.map { draft throws(FieldFault) in
            var plan = draft.listing
            plan.coveredRooms = try draft.covered.map { ids throws(FieldFault) in
                let places = try ids.map { id throws(FieldFault) in
                    guard let place = hotel.roomTypes.place(of: id) else {
                        throw FieldFault(
                            field: "\(draft.place).roomTypes", detail: hotel.roomTypes.lacking(id, .roomTypes))
                    }
                    return place
                }
                return Set(places).sorted()
            }
            return plan
        }
        try checkOffers(of: hotel)
        listing = hotel
    }

    private func checkIDs(of kind: PartKind) throws(FieldFault) {
        var places: [ListingID: String] = [:]
        for layer in self[kind] {
            if let first = places.updateValue(layer.place, forKey: layer.listing.id) {
                throw FieldFault(
                    field: "\(layer.place).id",
                    detail: "\(first) has the id \(quoted(layer.listing.id.description)) too")
            }
        }
        guard self[kind].count <= kind.layerLimit else {
            throw FieldFault(field: kind.rawValue, detail: "it is past the limit of \(kind.layerLimit) \(kind.noun)s")
        }
    }

    func fault(_ detail: String, of offer: Listing.OfferPlaces) -> FieldFault {
        let places = [offer.room.map { roomTypes[$0].place }, offer.plan.map { ratePlans[$0].place }]
        return FieldFault(field: places.compactMap(\.self).joined(separator: " under "), detail: detail)
    }

    private func checkOffers(of hotel: Listing) throws(FieldFault) {
        var hasOffer = false
        for offer in hotel.offers {
            hasOffer = true
            guard hotel.isForSale(offer) else { continue }
            var rules = hotel.rules
            if let room = offer.room { rules.append(contentsOf: hotel.roomTypes[room].rules) }
            if let plan = offer.plan { rules.append(contentsOf: hotel.ratePlans[plan].rules) }
            rules.childPrices = []
            do { try rules.checkLimits() } catch { throw fault(error.detail, of: offer) }
        }
        guard hasOffer else { throw FieldFault(field: "ratePlans", detail: "no plan covers any room type") }
    }
}

extension [Listing] {
    /// Of the layer with this id or, as a booking may name it, of the only one with this title.
    func place(of name: ListingID) -> Int? {
        if let place = firstIndex(where: { $0.id == name }) { return place }
        let key = FieldName.key(name.description)
        let titled = indices.filter { self[$0][text: .title].map(FieldName.key) == key }
        return titled.count == 1 && !key.isEmpty ? titled[0] : nil
    }

    func lacking(_ name: ListingID, _ kind: PartKind) -> String {
        let known = isEmpty ? "it has none" : "it has: \(listed(map(\.id.description)))"
        return "the listing has no \(kind.noun) \(quoted(name.description)); \(known)"
    }
}

extension PartKind {
    var layerLimit: Int { self == .roomTypes ? Limits.maxRoomTypes : Limits.maxRatePlans }
}
