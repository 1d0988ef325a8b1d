import StayRules

/// What becomes of a path that is no field: shape first, and name second.
extension PartInference {
    /// Nil if nothing suggests that it matters.
    func otherUse(of candidate: Candidate) -> Binding? {
        // It lost to a better name for the same thing, or the config has turned that field off.
        let isLoser = candidate.claims.contains { !Self.areas.contains($0.field) } || isNamedAsGivenField(candidate)
        if !isLoser, let doubt = doubtAboutLink(candidate) {
            return Binding(
                candidate.node.path, doubt == .parent && namesWhole(candidate) ? .field("partOf") : .question(doubt))
        }
        if !isLoser, keepsPlanPrivate(candidate) { return Binding(candidate.node.path, .hide(.whenSet)) }
        if !isLoser, !keys.foreign.contains(candidate.node.path), !candidate.node.isAccountedFor,
            let doubt = doubtAboutRates(in: candidate) ?? doubtAboutDay(candidate) ?? doubtAboutOwnDates(candidate)
        {
            return Binding(candidate.node.path, .question(doubt))
        }
        guard !isLoser, !keys.foreign.contains(candidate.node.path),
            var use = misspelling(in: candidate) ?? scale(in: candidate).map(Binding.Use.question) ?? use(of: candidate)
        else { return nil }
        if case .question = use, candidate.node.isAccountedFor || brief.publication.names(candidate.node.path) {
            use = .ignored
        }
        var binding = Binding(candidate.node.path, use, units: candidate.name.isInCents ? [.cents] : [])
        if case .charge = use { binding.currency = candidate.name.currency }
        if ChargeNames.isFraction(candidate.name, candidate.node) { binding.units.insert(.fraction) }
        return binding
    }

    /// A slip in the name of what closes a night or changes a price. Its words would mean nothing, or something else.
    private func misspelling(in candidate: Candidate) -> Binding.Use? {
        let key = Array(candidate.name.key.utf8)[...]
        guard key.count >= 5, key.count < 30, candidate.node.hasEvidence, !part.kind.isDescriptive,
            ![.bookings, .unsettled].contains(part.kind)
        else { return nil }
        let names = part.kind.hasListingFields ? Self.consequential : part.kind.rowFields.map(\.stringValue)
        let meant = names.first { name in
            name.utf8.count >= 7 && name.lowercased().utf8.first == key.first
                && !name.lowercased().utf8.elementsEqual(key)
                && FieldName.isWithin(1, editsOf: Array(name.lowercased().utf8)[...], key)
        }
        guard let meant, candidate.node.fits(Claim(field: meant, standing: .hint), in: part.kind) else { return nil }
        return .question(.misspelt(field: meant))
    }

    private static let consequential = Schema.standard.filter { !$0.uses.contains(.descriptive) }.map(\.name)

    private func isNamedAsGivenField(_ candidate: Candidate) -> Bool {
        guard !given.fields.isEmpty else { return false }
        let named = NameTable.of(part.kind).claims(of: candidate.name, isJoined: candidate.isJoined).joined()
        return named.contains {
            given.fields.contains($0.field) && (part.unset.contains($0.field) || !candidate.node.has(.dates))
        }
    }

    private func use(of candidate: Candidate) -> Binding.Use? {
        let (node, name) = (candidate.node, candidate.name)
        // A category that has been deleted hides no home, but an amenity that has is none.
        let isOwn =
            name.holders.joined().allSatisfy {
                Words.plainHolders.contains($0) || $0 == "type" && name.has(Words.roomNouns)
            }
            || (candidate.isJoined && !part.kind.hasListingFields)
        switch part.kind {
        case .unsettled: return nil
        case .bookings: return cancellation(by: name)
        case .listings, .roomTypes, .ratePlans: break
        default: return (isOwn ? Visibility.use(inRowOf: part.kind, name, node) : nil) ?? useInRow(candidate)
        }
        // Charges have dates of their own.
        if node.has(.dates), !(node.has(.records) && Words.fees.union(Words.taxes).contains(name.subject)),
            node.has(.list) || node.has(.object)
                || name.has(Words.closures.union(["booked"])) && name.words.contains("date"),
            let use = useOfDates(candidate)
        {
            return use
        }
        if name.has(["weekend"]), node.mostly(.weekdays) {
            return node.isAlways(.weekendNights) ? nil : .question(.rule)
        }
        // An admin fee is the guest's to pay, as a host's is not.
        let isOwed =
            name.words.count == 2 && name.has(Words.fees)
            && name.has(["admin", "agency", "customer", "client", "tenant"])
        let isOthers =
            name.all.first.map(Words.others.contains) == true
            && !(isOwed && !name.holders.joined().contains(where: Words.others.contains))
        if node.has(.list) { return isOthers ? nil : useOfList(candidate) }
        // Most rooms are for sale, and few are in a sale.
        if part.kind == .roomTypes, name.key == "onsale", node.always(.flag), node.trueShare > 0.5 {
            return .hide(.whenFalse)
        }
        if isOwn, let use = Visibility.use(inListing: name, node, hasBookings: brief.hasBookings) {
            return use == .hide(.whenFalse) && takesNullForNo(node) ? .hide(.unlessTrue) : use
        }
        if !node.hasEvidence || node.mostly(.flag), !given.fields.contains("amenities") || brief.given.isComplete,
            let amenity = AmenityFlags.amenity(for: name, isJoined: candidate.isJoined)
        {
            return .amenity(amenity)
        }
        guard !isOthers else { return nil }
        if name.has(Words.prices), node.mostly(.text), !has("priceUnit"), !node.texts.isEmpty,
            node.texts.allSatisfy({ PriceUnit($0) != nil })
        {
            return node.texts.allSatisfy { PriceUnit($0)?.isCertain == true }
                ? .field("priceUnit") : .question(.priceUnit)
        }
        return ChargeNames.use(of: name, node) ?? useAsRule(candidate)
    }

    /// Where a payment's is the only status, it is also that of the booking.
    func cancellation(by name: Name) -> Binding.Use? {
        name.words == ["payment", "status"] && !has("status") ? .hide(.when(BookingStatuses.cancelledPayments)) : nil
    }

    /// Some applications free the nights of a payment that failed, and some wait for another.
    func doubtAboutPayment(_ candidate: Candidate) -> Doubt? {
        guard part.kind == .bookings, cancellation(by: candidate.name) != nil, !candidate.node.isAccountedFor
        else { return nil }
        let failures = candidate.node.texts.filter(BookingStatuses.isFailedPayment)
        return failures.isEmpty ? nil : .bookingCodes(failures.sorted())
    }

    /// An application's own `WHERE active` leaves out the rows where that is NULL.
    func takesNullForNo(_ node: Profile.Node) -> Bool {
        !keys.foreign.isEmpty && node.isAtTop && !isJoined(node.path) && node.isEverEmpty
            && node.texts.contains { ["1", "t", "true"].contains($0) }
    }

    private func useOfDates(_ candidate: Candidate) -> Binding.Use? {
        guard let members = try? Profile(elementsOf: candidate.node) else { return nil }
        let verdict = DatedRows(members, areBareDays: !candidate.node.has(.list) && !candidate.node.has(.object))
            .verdict(named: candidate.name, isTable: false)
        switch verdict {
        case .part(let kind): return isUnwanted(kind) ? .ignored : .field(kind.rawValue)
        case .unclear(let hasPrice): return .question(.dates(readableAs: DatedRows.readings(hasPrice: hasPrice)))
        case .unreadable: return .question(.dates(readableAs: []))
        case .aside: return nil
        }
    }

    private func isUnwanted(_ kind: PartKind) -> Bool {
        brief.ignores(kind.rawValue) || part.unset.contains(kind.rawValue)
    }

    private func useOfList(_ candidate: Candidate) -> Binding.Use? {
        let (node, name) = (candidate.node, candidate.name)
        if name.has(Words.closures.union(["booked"])), name.has(["date", "day", "night", "period"]) {
            return .question(.dates(readableAs: []))
        }
        lazy var members = try? Profile(elementsOf: node)
        if Words.extras.contains(name.head), let members,
            members.paths.contains(where: FeeNames.tellsIfMandatory),
            members.nodes.contains(where: { $0.isNamed(as: .price) })
        {
            return isUnwanted(.fees) ? nil : .field("fees")
        }
        guard !name.has(Words.unpaid), !name.has(Words.chosen) else { return nil }
        if node.has(.records), Words.fees.contains(name.subject), !name.has(["extra"]) {
            return isUnwanted(.fees) ? nil : .field("fees")
        }
        if node.has(.records), Words.taxes.contains(name.subject) { return isUnwanted(.taxes) ? nil : .field("taxes") }
        if node.has(.records), let members {
            let isOnlyPrice = !has("pricePerNight") && !has("ratePlans") && !has("roomTypes") && part.kind != .ratePlans
            switch UndatedPrices.verdict(on: members.nodes, named: name, owner: nil, isOnlyPrice: isOnlyPrice) {
            case .part(let kind): return isUnwanted(kind) ? .ignored : .field(kind.rawValue)
            case .unclear(let mayBePlans): return .question(mayBePlans && part.kind != .ratePlans ? .rates : .rule)
            case nil: break
            }
        }
        let isMoney = [Words.fees, Words.taxes, Words.seasons, Words.discounts].contains { $0.contains(name.head) }
        guard isMoney, node.has(.records) || !node.has(.labels) else { return nil }
        return .question(Self.holdsPrices(node) && part.kind == .listings ? .rates : .rule)
    }

    private func useAsRule(_ candidate: Candidate) -> Binding.Use? {
        let (node, name) = (candidate.node, candidate.name)
        if name.has([
            "id", "url", "description", "note", "text", "updated", "created", "scraped", "last", "synced", "time",
        ]), !name.has(["preparation", "lead"]) {
            return nil
        }
        if let doubt = StayLengths.doubt(about: name, node, has: has) { return .question(doubt) }
        let isDated =
            node.mostly(.writtenDate)
            && (name.has(Words.closures.union(Words.set("booked reserved season occupied")))
                || (name.has(["until", "till"]) && name.has(OfferWords.withdrawn.union(["off", "out", "hold"]))))
        let isRule = name.has(Words.ruleWords) && (node.mostly(.number) || node.mostly(.weekdays))
        let isTimeOfDay = name.has(["arrival", "departure"]) && !name.has(["day", "weekday"])
        let isWindow = name.has(["window"]) && !name.has(["booking", "availability", "advance"])
        return isDated || (isRule && !isTimeOfDay && !isWindow) ? .question(.rule) : nil
    }

    /// In a rule, any member may be a condition. In a calendar entry, those that speak of money or of stays may.
    private func useInRow(_ candidate: Candidate) -> Binding.Use? {
        let (node, name) = (candidate.node, candidate.name)
        let isAside = name.has(
            Words.set(
                "id uuid description comment note created updated inserted modified position order sort label title icon by slug"
            ))
        if PartKind.rules.contains(part.kind) { return isAside || candidate.isJoined ? nil : .question(.ruleMember) }
        guard part.kind == .calendar, !isAside, !name.has(["booked", "reserved", "occupancy"]), !name.has(Words.unpaid),
            !name.has(Words.shownPrices.subtracting(["min", "max"])), !name.has(Words.chosen),
            !node.mostly(.writtenDate)
        else { return nil }
        let terms = [
            Words.fees, Words.taxes, Words.prices, Words.discounts, Words.closures, Words.ruleWords,
            Words.set(
                "percent factor adjustment modifier night stay weekend weekday holiday recurring repeat yearly annual checkin checkout"
            ),
        ]
        let isDay =
            name.words.count == 1 && Weekdays.allNames.contains { name.key.hasPrefix($0) && name.key.count <= 9 }
        let isNumberOrFlag =
            !node.hasEvidence || node.mostly(.number) || node.mostly(.flag) || node.mostly(.weekdays) || node.has(.list)
        return (terms.contains(where: name.has) || isDay) && isNumberOrFlag ? .question(.entryMember) : nil
    }
}
