import StayFormats
import StayRules

/// Gives each field to the paths with the best claims to it.
extension PartInference {
    /// Every path for one of these is read, where the others take one.
    private static let addingUp = Words.set(
        """
        calendar bookings closures openDates fees taxes city region country amenities status cancelled blocked available \
        noCheckIn noCheckOut checkInAllowed checkOutAllowed per paid adjustPercent
        """)

    /// Those that its values fit, and that nothing rules out.
    func claims(of candidate: Candidate) -> [Claim] {
        let (node, kind) = (candidate.node, part.kind)
        guard node.hasEvidence || mayJudgeByName || !node.rows.isEmpty else { return [] }
        let possible = kind.hasListingFields ? nil : Set(kind.rowFields.map(\.stringValue))
        let isKey = keys.foreign.contains(node.path)
        func counts(_ claim: Claim) -> Bool {
            guard !given.fields.contains(claim.field), possible?.contains(claim.field) != false,
                claim.field != "listingId",
                !keys.links.contains(where: { $0.field == claim.field }),
                !(kind.hasListingFields && isTurnedOff(claim.field)),
                node.hasEvidence || mayJudgeByName || claim.standing.isSure
            else { return false }
            if isKey, !["id", "roomType", "ratePlan", "roomTypes", "status", "partOf", "paid"].contains(claim.field) {
                return false
            }
            if claim.field == "roomType", !claim.standing.isSure, !brief.hasRoomTypes { return false }
            if let lines = keys.lines, claim.field == "rooms" {
                return node.path.hasPrefix(lines + ".") && node.fits(claim, in: kind)
            }
            // Another table's or an inner object's are its own.
            if !candidate.name.holders.isEmpty, ["active", "rooms", "category", "listingURL"].contains(claim.field),
                !claim.standing.isSure,
                claim.standing != .hint
            {
                return false
            }
            if candidate.isJoined, ["id", "roomCount", "roomType"].contains(claim.field) { return false }
            if candidate.name.isInCents || candidate.name.currency != nil, !isAmount(claim.field) {
                return false
            }
            // Beside the bookings themselves, a count of them would take each room twice.
            if claim.field == "roomsBooked", !claim.standing.isSure, brief.hasBookings { return false }
            if claim.field == "status", kind == .calendar, node.texts.contains(where: Statuses.isPublicationState) {
                return false
            }
            if claim.field == "region", candidate.name.key == "state", node.texts.contains(where: Statuses.isKnown) {
                return false
            }
            // Beside a count of its bathrooms or bedrooms, that of its rooms is of one home's.
            if claim.field == "roomCount", kind == .listings, candidate.name.key == "roomcount",
                node.siblings.contains(where: { Name($0.path).has(["bathroom", "bath", "bedroom"]) })
            {
                return false
            }
            if claim.field == "roomCount", candidate.name.key == "available", !node.hasEvidence || node.always(.flag) {
                return false
            }
            if claim.field == "expiresAt", mayBeSettled(beside: node) { return false }
            if claim.field == "paid", !node.siblings.contains(where: { $0.isNamed(as: .expiresAt) }) { return false }
            if claim.field == "price", candidate.name.words.contains("stay"),
                !candidate.name.has(["night", "day", "date"])
            {
                return false
            }
            // Beside any other, a rack rate is only shown.
            if claim.field == "pricePerNight", candidate.name.has(["rack"]),
                node.siblings.contains(where: { ChargeNames.mayBePrice(Name($0.path)) })
            {
                return false
            }
            // With no length beside it, a total is some sum of the owner's.
            if claim.field == "total", !claim.standing.isSure || kind == .calendar && mayJudgeByName,
                !node.siblings.contains(where: { $0.isNamed(as: .nights) })
            {
                return false
            }
            // Beside a price, it may have been taken off already.
            if claim.units.contains(.off), node.siblings.contains(where: { !isJoined($0.path) && Self.isPrice($0) }) {
                return false
            }
            if claim.units.contains(.town), !node.has(.address) { return false }
            return node.fits(claim, in: kind)
        }
        let groups = NameTable.of(kind).claims(of: candidate.name, isJoined: candidate.isJoined).map {
            $0.filter(counts)
        }
        var claims = groups.first { $0.contains { !Self.areas.contains($0.field) } } ?? []
        let isKeyAlone = node.path == keys.primary && kind.hasListingFields && !given.fields.contains("id")
        if claims.isEmpty, isKeyAlone { claims = [Claim(field: "id", standing: .guess, order: -1)] }
        // Only a location is several things at once.
        let isPlace = { (claim: Claim) in ["place", "geometry", "coordinates"].contains(claim.field) }
        claims = claims.filter { !Self.areas.contains($0.field) }
        claims =
            claims.contains(where: isPlace)
            ? claims.filter(isPlace) : Array(claims.sorted { $0.rank < $1.rank }.prefix(1))
        claims += groups.joined().filter { Self.areas.contains($0.field) }.prefix(1)
        if isKeyAlone, claims.first?.field == "title" {
            claims.append(Claim(field: "id", standing: .guess, order: 90_000))
        }
        return claims.map { claim in
            var claim = candidate.isJoined ? claim.weakened(by: 20_000 + claim.standing.rawValue * 1000) : claim
            if claim.field == "roomsAvailable", isNetCount(candidate) {
                claim = Claim(field: "roomsLeft", standing: .guess)
            }
            if ["price", "pricePerNight"].contains(claim.field), Self.isOverride(node), node.isEverEmpty,
                !node.numbers.values.contains(0)
            {
                claim = Claim(field: claim.field, standing: .ownName, order: -1, units: claim.units)
            }
            if node.isAccessFlag, FieldName.flags.contains(claim.field) { claim.units.insert(.count) }
            // What is dearer for each longer stay is not for one night.
            if claim.field == "price", !candidate.name.has(["night", "day"]), !has("total"),
                let nights = node.siblings.first(where: { $0.isNamed(as: .nights) }),
                !node.siblings.contains(where: { $0.isNamed(as: .total) }),
                case let trend = trendOfPrice(along: nights), trend.rises > 1, trend.falls == 0
            {
                claim = Claim(field: "total", standing: .guess)
            }
            if candidate.name.isInCents || (isAmount(claim.field) && isSaidToBeCents(candidate)) {
                claim.units.insert(.cents)
            }
            return claim
        }
    }

    /// Where it has a value, it takes the place of the usual price.
    private static func isOverride(_ node: Profile.Node) -> Bool {
        Name(node.path).has(["override", "custom", "manual"])
    }

    private static func isPrice(_ node: Profile.Node) -> Bool {
        ListingNames.listings.claim(to: StandardField.pricePerNight, of: Name(node.path)) != nil
            || node.isNamed(as: .price)
    }

    /// With no status of its own, any of these could say in a way of its own that a hold has become a booking.
    private func mayBeSettled(beside expiry: Profile.Node) -> Bool {
        let names = expiry.siblings.filter { $0 !== expiry && !isJoined($0.path) }.map { Name($0.path) }
        let signs = Words.set("paid confirmed approved payment charge transaction hold temporary kind type")
        return !names.contains { $0.has(["status", "state"]) && !$0.has(["payment"]) }
            && names.contains {
                $0.has(signs) && !$0.has(["room"]) && RowNames.dated.claim(to: RowField.paid, of: $0) == nil
            }
    }

    private static let freeRooms = Words.set("available avail remaining left free")

    /// Beside a total of rooms, those that are free have the bookings taken off.
    private func isNetCount(_ candidate: Candidate) -> Bool {
        brief.hasBookings && candidate.name.has(Self.freeRooms)
            && candidate.node.siblings.map { Name($0.path) }.contains {
                $0.has(["total"]) && RowNames.dated.claim(to: RowField.roomsAvailable, of: $0) != nil
            }
    }

    /// As in `{"amount": 9000, "unit": "cents"}`.
    private func isSaidToBeCents(_ candidate: Candidate) -> Bool {
        candidate.node.siblings.contains { node in
            guard node.texts.count == 1, case let text = node.texts[0].lowercased() else { return false }
            if Words.minorUnits.contains(text) { return Name(node.path).has(["unit"]) }
            guard text == "true", case let name = Name(node.path) else { return false }
            return name.isInCents && name.words.allSatisfy(["price", "amount", "value"].contains)
        }
    }

    func award(_ candidates: [Candidate]) throws(FormatError) {
        let bids = candidates.flatMap { candidate in candidate.claims.map { (candidate: candidate, claim: $0) } }
        for (candidate, claim) in bids.sorted(by: { $0.claim.rank < $1.claim.rank })
        where try wins(claim, for: candidate) {
            hold(claim, for: candidate.node)
        }
        takeByShape(among: candidates.filter(\.claims.isEmpty))
        for candidate in candidates {
            for held in holders.values.joined().filter({ $0.node === candidate.node }).sorted(by: {
                $0.claim.field > $1.claim.field
            }) {
                bind(held.claim, of: candidate)
            }
        }
    }

    private func bind(_ claim: Claim, of candidate: Candidate) {
        // By itself, a state is more often draft or published, and a home that has a price lists its rooms too.
        if claim.field == "region", candidate.name.key == "state", !has("city"), !has("country") { return }
        var binding = Binding(candidate.node.path, .field(claim.field), units: claim.units)
        binding.rank = claim.rank
        binding.currency = candidate.name.currency
        let doubt = candidate.node.isAccountedFor ? nil : doubt(about: claim, of: candidate)
        if doubt?.isReadMeanwhile != false { bind(binding) }
        if let doubt { bind(Binding(binding.path, .question(doubt), units: claim.units.intersection([.cents]))) }
        if claim.field == "active", takesNullForNo(candidate.node) { bind(Binding(binding.path, .hide(.unlessTrue))) }
        if claim.field == "paid", let rule = cancellation(by: candidate.name) { bind(Binding(binding.path, rule)) }
        if claim.field == "status", part.kind == .bookings, let codes = Statuses.codes(in: candidate.node.texts) {
            bind(Binding(binding.path, .question(.bookingCodes(codes))))
        }
    }

    private func wins(_ claim: Claim, for candidate: Candidate) throws(FormatError) -> Bool {
        let node = candidate.node
        let rivals = holders[claim.field, default: []].filter { $0.node !== node }
        guard rivals.count == holders[claim.field, default: []].count else { return false }
        if claim.field == "roomTypes", part.kind == .listings, !claim.standing.isSure, has("pricePerNight") {
            return Self.holdsPrices(node)
        }
        // Beside a check-in, a booking's date is when it was made.
        if claim.field == "date", part.kind == .bookings, !claim.standing.isSure, has("startDate") { return false }
        if claim.field == "pricePerNight" {
            if profile.repeated.contains(node.path) {
                throw FormatError(
                    "two fields are named \(quoted(node.path)), and either could be the price; rename one")
            }
            let isPlain = { (node: Profile.Node) in node.valueCount > 0 || !node.hasObjects }
            if let rival = rivals.first(where: {
                isTie($0.claim, claim) && isPlain($0.node) && $0.node.isEverWith(node)
            }), isPlain(node) {
                throw FormatError(
                    "both \(quoted(rival.node.path)) and \(quoted(node.path)) could be the price per night; "
                        + "say which in a config file (--config): \(part.line(Binding(rival.node.path, .field(claim.field))))"
                )
            }
        }
        if Self.addingUp.contains(claim.field) || candidate.isJoined || isDescriptive(claim.field) { return true }
        // An object is no value: in {"price": {"amount": 80}} the inner name counts.
        return !rivals.contains {
            $0.claim.rank < claim.rank && !($0.claim.standing == .ownName && $0.claim.order < 0)
                && !$0.node.always(.object) && node.isNeverWithout($0.node)
        }
    }

    /// Among guesses, a rank tells no more than the order of a list.
    private func isTie(_ one: Claim, _ other: Claim) -> Bool {
        one.standing == other.standing && one.units == other.units
            && (one.standing != .guess || one.order / 100 == other.order / 100)
    }

    private func doubt(about claim: Claim, of candidate: Candidate) -> Doubt? {
        let (node, name) = (candidate.node, candidate.name)
        switch claim.field {
        case "pricePerNight" where !claim.units.contains(.perGuest) && name.has(["guest", "adult", "week"]):
            // No shorter stay is sold, whose price could be in doubt.
            let shortest = self.node(for: "minNights").flatMap { $0.isEverEmpty ? nil : $0.numbers.values.min() }
            return claim.units.contains(.perWeek) && shortest ?? 0 >= 7 ? nil : .pricePer(isWeekly: name.has(["week"]))
        case "priceUnit": return node.texts.allSatisfy { PriceUnit($0)?.isCertain == true } ? nil : .priceUnit
        case "weeklyDiscountPercent", "monthlyDiscountPercent":
            return node.has(.fraction) && claim.units.isEmpty && !name.has(["percent"])
                ? .share(field: claim.field) : nil
        // An application has its own idea of how many the price includes.
        case "extraGuestFee":
            return claim.standing.isSure && keys.foreign.isEmpty || has("guestsIncluded") ? nil : .extraGuests
        case "roomCount" where part.kind == .listings && claim.standing == .ownName: return .roomCount
        case "status" where part.kind == .calendar: return node.mostly(.wholeNumber) ? .calendarCodes : nil
        case "roomsAvailable"
        where !claim.standing.isSure && name.has(Self.freeRooms):
            return brief.bookings.flatMap { brief.ignores($0) ? nil : .roomsLeft(bookings: $0) }
        case "nights" where part.kind == .calendar && !has("total"):
            let isSpanned =
                !has("startDate")
                || ["endDate", "lastNight", "date"].contains { self.node(for: $0)?.isEverWith(node) == true }
            guard isSpanned, let price = self.node(for: "price"), price.isEverWith(node) else { return nil }
            return .priceForLength(price: price.path)
        case "guests" where part.kind == .calendar && (!claim.standing.isSure || part.hasOwnEnds):
            let trend = trendOfPrice(along: node)
            guard trend.falls > trend.rises, let price = self.node(for: "price"), !Name(price.path).has(["guest"])
            else { return nil }
            return .priceForHeads(price: price.path)
        case "weeklyPrice" where part.kind == .calendar && !node.isEverEmpty:
            return holders["price"]?.contains { !$0.node.isEverEmpty } == true ? .entryMember : nil
        case "amount" where part.kind == .fees || part.kind == .taxes: return has("per") ? nil : .ruleAmount
        default: return nil
        }
    }

    private func isTurnedOff(_ field: String) -> Bool {
        (PartKind(rawValue: field) != nil && brief.ignores(field))
            || brief.schema.field(named: field)?.isDeclared == true
    }

    func isAmount(_ field: String) -> Bool {
        guard !part.kind.hasListingFields else { return brief.schema.field(named: field)?.type.isAmount == true }
        return [
            "price", "weekendPrice", "weeklyPrice", "total", "amount", "perStay", "perNight", "perGuest",
            "perGuestNight",
        ]
        .contains(field)
    }

    private func isDescriptive(_ field: String) -> Bool {
        guard part.kind.hasListingFields else { return field == "url" || field == "name" }
        return field == "currency"
            || (field != "rating" && field != "reviewCount"
                && brief.schema.field(named: field)?.uses.contains(.descriptive) == true)
    }

    static func holdsPrices(_ list: Profile.Node) -> Bool {
        guard let members = try? Profile(elementsOf: list) else { return false }
        return ListingNames.roomTypes.best(for: StandardField.pricePerNight, among: members.paths) != nil
    }
}

extension Profile {
    convenience init(elementsOf lists: Node..., steppingInto steps: Set<String> = []) throws {
        try self.init(steppingInto: steps)
        for list in lists { try Self.forEachElement(of: list) { try add($0) } }
    }

    /// At every depth.
    var nodes: [Node] {
        func descendants(of node: Node) -> [Node] { node.children.flatMap { [$0] + descendants(of: $0) } }
        return descendants(of: root)
    }

    var paths: [String] { nodes.map(\.path) }
}
