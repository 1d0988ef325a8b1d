import StayRules

/// Tells what a table is that nobody named.
extension TableInference {
    static let amenities = Words.set("amenity facility feature equipment")
    private static let photos = Words.set("image gallery media")

    func classify(_ table: String) throws {
        var name = graph.name(of: table)
        // In `facility_property` it is the first word that says what the rows are.
        if graph.isJunction(table), Words.listingNouns.contains(name.head), !name.has(["booking"]),
            let last = name.words.lastIndex(of: name.head)
        {
            name = Name(name.words[..<last].joined(separator: " "))
        }
        if table == brief.bookings, Words.deals.contains(name.head) { name = Name("bookings") }
        if Words.extras.contains(name.head),
            ([table] + graph.references(of: table).compactMap(\.table)).contains(where: { other in
                Words.extras.contains(graph.name(of: other).head) || other == table
                    ? graph.columns(of: other)?.contains(where: FeeNames.tellsIfMandatory) == true : false
            })
        {
            name = Name("fees")
        }
        let route = router?.route(from: table)
        guard graph.columns(of: table) != nil else {
            let matters = [Words.stays, Words.closures, Words.calendars, Words.seasons, Words.fees, Words.taxes]
                .contains { $0.contains(name.head) }
            if matters, !graph.tables.isSecondary(table) { try ask(about: table, .forbiddenTable, route: nil) }
            return
        }
        if name.has(["promo", "coupon", "voucher", "code"]),
            graph.references(of: table).contains(where: { $0.table.map(graph.isRatePlan) == true })
        {
            return try ask(about: table, .table(suggestions: []), route: route)
        }
        if case let links = graph.references(of: table, to: { $0 == router?.listings.table }), links.count > 1,
            !graph.hasStays(table), !name.has(Words.loose), !Words.asides.contains(name.head),
            !links.contains(where: { $0.stem.has(Words.loose) })
        {
            for link in links { try ask(about: table, .parts, route: Router.Route(listing: link.column)) }
            return
        }
        guard let route else { return try classifyUnlinked(table, named: name) }
        let isDescriptive = [Self.amenities, Self.photos, Words.reviews].contains { $0.contains(name.head) }
        guard isDescriptive || !Words.asides.contains(name.head), !graph.isRoom(table) else { return }
        var doubt: Doubt?
        do {
            try add(Mapping.Part(.unsettled, table: table), route: route) { [self] profile, part in
                var part = part
                let isOwn = { (path: String) in
                    !route.joins.contains { $0.column(in: path) != nil && !self.graph.isSeason($0.table) }
                }
                (part.kind, doubt) = kind(of: table, named: name, profile, route: route, isOwn: isOwn)
                guard !isCovered(table, as: part.kind) else {
                    doubt = nil
                    return nil
                }
                return part.kind == .unsettled ? nil : part
            }
        } catch  where graph.tables.isSecondary(table) || isDescriptive {
            // A view that cannot be run is of no use to its owner either.
            return
        }
        guard let doubt else { return }
        // If its rows are the only open dates, a listing that has none is closed.
        let mayCloseOthers = name.has(["availability"]) && doubt == Self.unclear(table, hasPrice: false)
        try ask(about: table, doubt, route: mayCloseOthers ? nil : route)
    }

    private static func unclear(_ table: String, hasPrice: Bool) -> Doubt {
        .table(suggestions: DatedRows.readings(hasPrice: hasPrice).map { Mapping.Part($0, table: table) })
    }

    private func kind(
        of table: String, named name: Name, _ profile: Profile, route: Router.Route, isOwn: (String) -> Bool
    ) -> (PartKind, Doubt?) {
        let listings = parts[0].inference.part
        func has(_ field: RowField, in kind: PartKind) -> Bool {
            profile.nodes.contains { node in
                isOwn(node.path)
                    && NameTable.of(kind).claims(of: Name(node.path), isJoined: true).joined().contains {
                        $0.field == field.stringValue && node.fits($0, in: kind)
                    }
            }
        }
        func part(_ kind: PartKind, if isThere: Bool) -> (PartKind, Doubt?) { (isThere ? kind : .unsettled, nil) }
        if Self.amenities.contains(name.head) {
            return part(.amenities, if: has(.name, in: .amenities) && !listings.unset.contains("amenities"))
        }
        if Self.photos.contains(name.head) {
            return part(.photos, if: has(.url, in: .photos) && !listings.unset.contains("imageURLs"))
        }
        if Words.reviews.contains(name.head) {
            return part(.reviews, if: has(.score, in: .reviews) && !listings.unset.contains("rating"))
        }
        let isPromotion = Words.discounts.contains(name.subject)
        if Words.fees.contains(name.subject) || Words.taxes.contains(name.subject) || isPromotion {
            guard !name.has(Words.chosen), !name.has(Words.unpaid) else { return (.unsettled, nil) }
            let kind: PartKind = isPromotion ? .promotions : Words.fees.contains(name.subject) ? .fees : .taxes
            // A code is for the guest to bring.
            if isPromotion, has(.code, in: kind), FieldName.key(table) != "promotions" { return (.unsettled, nil) }
            let hasAmount = (RowField.bases + [.amount, .freeNights]).contains {
                kind.rowFields.contains($0) && has($0, in: kind)
            }
            return hasAmount && route.roomTypes.isEmpty ? (kind, nil) : (.unsettled, .table(suggestions: []))
        }
        let rows = DatedRows(profile, isOwn: isOwn)
        let isOnlyPrice = !parts.contains { $0.inference.part.has(StandardField.pricePerNight) }
        let owner = profile.nodes.first { $0.path == route.roomTypes.first ?? route.listing }
        let undated =
            rows.days.isEmpty && !rows.hasDates
            ? UndatedPrices.verdict(
                on: profile.nodes.filter { isOwn($0.path) }, named: name, owner: owner, isOnlyPrice: isOnlyPrice) : nil
        switch undated {
        case .part(.promotions) where !route.roomTypes.isEmpty: return (.unsettled, .table(suggestions: []))
        case .part(let kind): return (kind, nil)
        case .unclear(let mayBePlans):
            return (.unsettled, .table(suggestions: mayBePlans ? [Mapping.Part(.ratePlans, table: table)] : []))
        case nil: break
        }
        switch rows.verdict(named: name, isTable: true) {
        case .part(let kind):
            // Where rooms are only counted, closing one takes one.
            let isOfOneRoom = parts.contains {
                $0.inference.part.kind == .rooms && route.joins.first?.table == $0.inference.part.table
            }
            guard isOfOneRoom, kind != .bookings else { return (kind, nil) }
            return kind == .closures ? (.bookings, nil) : (.unsettled, .table(suggestions: []))
        case .unclear(let hasPrice): return (.unsettled, Self.unclear(table, hasPrice: hasPrice))
        case .unreadable:
            var part = Mapping.Part(.bookings, table: table)
            let fields = rows.days.count == 1 ? ["date"] : ["startDate", "endDate"]
            part.bindings = zip(rows.days, fields).map { Binding($0, .field($1)) }
            return (
                .unsettled,
                .table(
                    suggestions: rows.days.count == fields.count && !name.has(Words.seasons)
                        && !name.has(Words.discounts)
                        ? [part] : [])
            )
        case .aside:
            if FieldName.key(table).hasSuffix("numbers"), name.has(Words.listingNouns), router?.roomTypes == nil {
                return (.unsettled, .table(suggestions: [Mapping.Part(.rooms, table: table)]))
            }
            guard Words.prices.contains(name.head), has(.price, in: .calendar) else { return (.unsettled, nil) }
            return (.unsettled, .table(suggestions: [Mapping.Part(.ratePlans, table: table)]))
        }
    }
}
