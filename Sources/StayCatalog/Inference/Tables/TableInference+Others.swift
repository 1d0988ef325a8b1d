import StayFormats
import StayRules

/// Tells what a table is that nobody named, and which other tables hold some of its columns.
extension TableInference {
    private static let amenities = Words.set("amenity facility feature equipment")
    private static let photos = Words.set("image gallery media")
    /// A table of these, with a row for each listing, has more of its fields.
    private static let extensions = amenities.union(Words.prices).union(
        Words.set("detail info location address policy rule setting spec capacity term description fee"))

    private static let kinds = Words.set("category type class kind tier band grade")

    func classify(_ table: String) throws {
        var name = graph.name(of: table)
        // In `facility_property` it is the first word that says what the rows are.
        if graph.isJunction(table), Words.listingNouns.contains(name.head), !name.has(["booking"]),
            let last = name.words.lastIndex(of: name.head)
        {
            name = Name(name.words[..<last].joined(separator: " "))
        }
        if table == brief.bookings, Words.deals.contains(name.head) { name = Name("bookings") }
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

    /// One that points at no listing may still hold for all of them.
    private func classifyUnlinked(_ table: String, named name: Name) throws {
        let columns = graph.columns(of: table) ?? []
        let references = graph.references(of: table).filter {
            $0.table != nil && !Words.people.contains(graph.name(of: $0.table ?? "").head)
        }
        func has(_ field: RowField, in names: NameTable) -> Bool { names.best(for: field, among: columns) != nil }
        let hasDates =
            (has(.startDate, in: RowNames.dated) && has(.endDate, in: RowNames.dated)) || has(.date, in: RowNames.dated)
        let hasArrivals =
            hasDates && columns.contains { Name($0).has(["checkin", "arrival"]) } && !Words.asides.contains(name.head)
        let isDated =
            hasArrivals
            || hasDates
                && ([Words.stays, Words.closures, Words.calendars].contains { $0.contains(name.head) }
                    || name.has(Words.seasons)
                    || has(.adjustPercent, in: RowNames.dated) && !name.has(Words.discounts)
                        && !Words.asides.contains(name.head))
        let isCharge =
            (Words.fees.contains(name.subject) || Words.taxes.contains(name.subject))
            && (RowField.bases + [.amount]).contains { has($0, in: RowNames.surcharges) }
        let isOfRooms = references.contains { Words.listingNouns.contains($0.stem.head) }
        // What other rows point at is a list of kinds, and what points elsewhere is about something else.
        let isLookup =
            !isDated && graph.tables.names.contains { !graph.references(of: $0, to: { $0 == table }).isEmpty }
        guard isDated || isCharge, references.isEmpty || isOfRooms, !isLookup, !name.has(Words.unpaid),
            !name.has(Words.chosen),
            !graph.tables.isSecondary(table), !isCovered(table, as: isDated ? .bookings : .fees),
            !isCovered(table, as: .listings)
        else { return }
        let kind: PartKind? =
            isCharge
            ? (Words.fees.contains(name.subject) ? .fees : .taxes)
            : name.has(Words.closures) ? .closures : Words.stays.contains(name.head) || hasArrivals ? nil : .calendar
        var forAll = kind.map { Mapping.Part($0, table: table) }
        forAll?.unset = [RowField.listingId.stringValue]
        let count = parts.count
        // A percent or a closure suits every listing alike, unless some column may say which.
        let mayNameListings = columns.map { Name($0) }.contains {
            $0.has(Words.listingNouns)
                || $0.has(["id", "ref", "code", "type", "category"]) && $0.words.count > 1 && !$0.has(Set(name.words))
        }
        // A bare percent may as well be the share of the price that is charged.
        if let forAll, !isCharge, !mayNameListings, name.has(Words.seasons) || name.has(Words.closures) {
            try add(forAll, route: nil) { profile, part in
                part.kind == .closures || DatedRows(profile).onlyAdjusts ? part : nil
            }
        }
        guard parts.count == count else { return }
        try ask(about: table, .unlinkedTable(suggestions: [forAll].compactMap(\.self)), route: nil)
    }

    /// The tables that a part's rows point at for a name or a price, and those that have more of each row's columns.
    func lookups(of part: Mapping.Part, beside route: Router.Route?) throws -> [Mapping.Join] {
        guard let table = part.table, !part.isSelect, graph.tables.names.count > 1 else { return [] }
        let goals = [router?.listings.table, router?.roomTypes?.table, table]
        var joins: [Mapping.Join] = []
        for reference in graph.references(
            of: table, to: { !goals.contains($0) && !brief.ignores($0) && graph.columns(of: $0) != nil })
        {
            guard let other = reference.table, let target = reference.target,
                case let head = graph.name(of: other).head,
                !Words.people.contains(head), !Words.people.contains(reference.stem.head), head != "guest",
                !((route?.joins ?? []) + joins).contains(where: {
                    $0.alias == reference.alias || $0.path == reference.column
                }),
                // A row that only points at a booking takes no nights of its own.
                head != "booking" || graph.name(of: table).has(Words.stays)
            else { continue }
            let join = Mapping.Join(alias: reference.alias, path: reference.column, table: other, column: target)
            if canJoin(join, to: part, after: route?.joins ?? []) { joins.append(join) }
        }
        guard part.kind.hasListingFields else { return joins + periods(of: part, after: (route?.joins ?? []) + joins) }
        for other in graph.tables.names
        where !goals.contains(other) && !brief.ignores(other) && !graph.tables.isSecondary(other) {
            guard let last = graph.name(of: other).words.last, Self.extensions.contains(last),
                !joins.contains(where: { $0.alias == last }),
                let reference = graph.references(of: other, to: { $0 == table }).first, let target = reference.target,
                try hasOneRowEach(other, by: reference.column)
            else { continue }
            let join = Mapping.Join(alias: last, path: target, table: other, column: reference.column)
            if canJoin(join, to: part, after: []) { joins.append(join) }
        }
        let isPriced = ([table] + joins.map(\.table)).contains(where: graph.isPriced)
        if !isPriced, !brief.hasRoomTypes || part.kind == .roomTypes, part.paths(of: "pricePerNight").isEmpty,
            let join = try priceList(for: table), canJoin(join, to: part, after: [])
        {
            joins.append(join)
        }
        return joins
    }

    /// Where a price names only its season, the table that has that season's dates, in one row or in several.
    private func periods(of part: Mapping.Part, after joins: [Mapping.Join]) -> [Mapping.Join] {
        func season(in table: String) -> String? {
            graph.columns(of: table)?.first {
                Name($0).words.filter { !["id", "code", "name"].contains($0) } == ["season"]
            }
        }
        guard let table = part.table, !([table] + joins.map(\.table)).contains(where: graph.hasStays),
            graph.name(of: table).has(Words.seasons), let own = season(in: table)
        else { return [] }
        let found = graph.tables.names.compactMap { other -> Mapping.Join? in
            let ownName = graph.columns(of: other)?.first { ["name", "code"].contains(Name($0).key) }
            guard !brief.ignores(other), graph.hasStays(other), router?.route(from: other) == nil,
                let column = season(in: other) ?? (graph.isSeason(other) ? ownName : nil),
                Name(column).has(["id"]) == Name(own).has(["id"])
            else { return nil }
            return Mapping.Join(alias: "period", path: own, table: other, column: column)
        }
        return found.count == 1 && canJoin(found[0], to: part, after: joins) ? found : []
    }

    /// The one table with a price for each value of a column that both have, such as `category`.
    private func priceList(for table: String) throws -> Mapping.Join? {
        func kinds(in table: String) -> [(column: String, words: [String])] {
            (graph.columns(of: table) ?? []).map { ($0, Name($0).words.filter { !Words.listingNouns.contains($0) }) }
                .filter { $0.words.count == 1 && Self.kinds.contains($0.words[0]) }
        }
        let joins = try graph.tables.names.filter {
            $0 != table && !brief.ignores($0) && Words.prices.contains(graph.name(of: $0).head) && graph.isPriced($0)
                && !graph.hasStays($0)
        }.flatMap { other in
            try kinds(in: other).compactMap { theirs -> Mapping.Join? in
                guard let own = kinds(in: table).first(where: { $0.words == theirs.words }),
                    try isUnique(theirs.column, in: other)
                else { return nil }
                return Mapping.Join(alias: "pricing", path: own.column, table: other, column: theirs.column)
            }
        }
        return joins.count == 1 ? joins[0] : nil
    }

    /// Two columns may have names that go together, and types that do not.
    private func canJoin(_ join: Mapping.Join, to part: Mapping.Part, after others: [Mapping.Join]) -> Bool {
        var joined = part
        joined.joins = others + [join]
        return (try? graph.tables.rows(of: joined, reading: nil)) != nil
    }

    private func hasOneRowEach(_ table: String, by column: String) throws -> Bool {
        guard let columns = graph.columns(of: table) else { return false }
        let listed: [(RowField, NameTable)] = [
            (.name, RowNames.descriptive), (.startDate, RowNames.dated), (.date, RowNames.dated),
        ]
        let isList = listed.contains { field, names in
            names.best(for: field, among: columns).map { $0.claim.standing != .guess || field != .name } == true
        }
        guard !isList || ["detail", "info"].contains(graph.name(of: table).words.last) && !graph.hasStays(table),
            graph.references(
                of: table,
                to: {
                    Self.amenities.contains(graph.name(of: $0).head)
                        || graph.name(of: $0).has(["season", "plan", "currency", "language"])
                }
            ).isEmpty
        else { return false }
        return try isUnique(column, in: table)
    }

    private func isUnique(_ column: String, in table: String) throws -> Bool {
        let profile = try Profile()
        let rows = try graph.tables.rows(of: Mapping.Part(.unsettled, table: table), reading: nil)
        _ = try graph.tables.glancing { try Sample(rows, isKept: false) { try profile.add($0) } }
        return profile.root.children.first { $0.path == column }?.isUnique ?? true
    }
}
