import StayRules

/// What a path is taken for by its values, its place and its neighbours, where no field has its name.
extension PartInference {
    func takeByShape(among unclaimed: [Candidate]) {
        if part.kind.isDated {
            takeDays(among: unclaimed)
            takeStatus(among: unclaimed)
        }
        if part.kind == .fees || part.kind == .taxes { takeBasis(among: unclaimed) }
        guard part.kind.hasListingFields else { return }
        if part.kind == .listings {
            takeOnlyPrice(among: unclaimed)
            takeLeadingColumns(among: unclaimed)
            takeOpenSeason(among: unclaimed)
        }
        takeTitle(among: unclaimed)
        takeCleaningFee(among: unclaimed)
        takeOnlyCapacity(among: unclaimed)
        takeCurrencyBesidePrice(among: unclaimed)
    }

    /// The path that ids are read from, if neither its name nor a key says so.
    var guessedID: String? {
        holders["id"]?.first { $0.claim.standing == .guess && $0.node.path != keys.primary }?.node.path
    }

    /// A number that shares an object with little but an amount and its currency is about that amount.
    func scale(in candidate: Candidate) -> Doubt? {
        let node = candidate.node
        guard !node.isAtTop, !candidate.isJoined, node.always(.wholeNumber), node.siblings.count <= 4,
            node.texts.contains(where: ["2", "3", "-2", "100", "1000"].contains) || candidate.name.has(["nano"]),
            !candidate.name.words.contains(where: Words.measured.contains),
            let amount = part.bindings.first(where: { binding in
                binding.field.map(isAmount) == true && node.siblings.contains { $0.path == binding.path }
                    && ["amount", "value", "unit"].contains(Name(binding.path).words.last ?? "amount")
            }), let field = amount.field, !amount.units.contains(.cents), !given.fields.contains(field)
        else { return nil }
        return .scale(of: amount.path, field: field)
    }

    /// Where no usual name is there, the price is the one field that could be it.
    private func takeOnlyPrice(among candidates: [Candidate]) {
        guard !has("pricePerNight"), !has("roomTypes"), !brief.hasRoomTypes, !part.hasRateColumns else { return }
        let priced = candidates.filter {
            $0.node.mostly(.number) && ChargeNames.mayBePrice($0.name)
        }
        // A lone record with `a1.price` is more likely an object of listings by their ids.
        guard let only = priced.first, priced.count == 1,
            profile.rowCount > 1 || !only.name.holders.joined().contains(where: { $0.first?.isNumber == true })
        else { return }
        var claim = Claim(
            field: "pricePerNight", standing: .guess, order: 90_000, units: only.name.isInCents ? [.cents] : [])
        if only.name.has(["week"]) { claim.units.insert(.perWeek) }
        hold(claim, for: only.node)
    }

    /// Without one, a listing would hold a single guest.
    private func takeOnlyCapacity(among candidates: [Candidate]) {
        guard !has("guests"), !has("maxAdults") else { return }
        let others = Words.measured.subtracting(["guest", "count", "number", "party", "group", "visitor", "size"])
            .union(StayLengths.lets)
            .union(Words.set("min extra day host advance"))
        let price = holders["pricePerNight"]?.first?.node
        let counts = candidates.filter {
            ($0.node.isAtTop || $0.node.siblings.contains { $0 === price })
                && $0.name.has(["guest", "sleep", "sleeping", "accommodate", "max", "party", "visitor"])
                && !$0.name.has(others) && $0.node.always(.wholeNumber) && !$0.node.isEverEmpty
                && !$0.node.always(.flag) && $0.node.texts.allSatisfy { (1...24).contains(Int($0) ?? 0) }
        }
        if counts.count == 1 { hold(Claim(field: "guests", standing: .guess, order: 90_000), for: counts[0].node) }
    }

    /// A sheet starts with what its rows go by: a number or a reference, and a name under `Cottage` or `Property`.
    private func takeLeadingColumns(among candidates: [Candidate]) {
        let leading = profile.root.children.prefix(3)
        for candidate in candidates where !candidate.isJoined {
            let (node, name) = (candidate.node, candidate.name)
            guard leading.contains(where: { $0 === node }), node.hasEvidence, !node.isEverEmpty, !node.has(.list),
                !node.has(.object), !keys.foreign.contains(node.path)
            else { continue }
            let words = FieldName.words(node.path).filter { !Words.listingNouns.contains(Name($0).head) }
            let isReference =
                words.last == "id"
                ? !name.has(Words.others)
                : words.isEmpty ? node.path.hasSuffix("#") : words.count == 1 && Words.references.contains(words[0])
            if isReference, node === leading.first, !has("id"), node.isUnique {
                hold(Claim(field: "id", standing: .guess, order: 90_000), for: node)
            } else if words.isEmpty, !has("title"), node.always(.text), !node.has(.url) {
                hold(Claim(field: "title", standing: .guess, order: 90_000), for: node)
            }
        }
    }

    /// That is a leading text that is named for the thing itself, as `Pitch name` and `Pod` are.
    private func takeTitle(among candidates: [Candidate]) {
        guard !has("title"), part.kind != .ratePlans else { return }
        let things = Words.listingNouns.union(Words.set("pitch pod tent van site camp let dwelling residence boat"))
            .union([Name(part.table ?? "").head])
        let own = profile.root.children.filter { node in !given.part.bindings.contains { $0.path == node.path } }
        let title = candidates.first { candidate in
            let (node, words) = (candidate.node, candidate.name.words)
            // With a number in it, a nickname is often the address.
            let isNickname = words == ["nickname"] && !node.texts.joined().contains(where: \.isNumber)
            let isNamedSo = ["name", "title", "label"].contains(words.last) || isNickname
            return own.prefix(3).contains { $0 === node } && node.always(.text) && !node.has(.url) && !node.isEverEmpty
                && words.dropLast(isNamedSo ? 1 : 0).allSatisfy(things.contains) && (isNamedSo || words.count == 1)
                && !holders.values.joined().contains { $0.node === node }
        }
        if let title { hold(Claim(field: "title", standing: .guess, order: 95_000), for: title.node) }
    }

    /// Whatever else its name has, the one amount for cleaning is that, unless it says who else pays it or how often.
    private func takeCleaningFee(among candidates: [Candidate]) {
        guard !has("cleaningFee") else { return }
        let fees = candidates.filter {
            $0.node.mostly(.number) && !$0.node.always(.flag) && ChargeNames.isCleaning($0.name)
        }
        // A small number beside `clean` is a score.
        guard fees.count == 1, fees[0].node.numbers.values.allSatisfy({ $0 > 10 || $0 == 0 }) else { return }
        hold(
            Claim(field: "cleaningFee", standing: .guess, order: 90_000, units: fees[0].name.isInCents ? [.cents] : []),
            for: fees[0].node)
    }

    /// By itself, an opening date is when it was built and a closing date when it was bought.
    private func takeOpenSeason(among candidates: [Candidate]) {
        func day(_ words: Set<String>) -> Profile.Node? {
            candidates.first { $0.node.mostly(.writtenDate) && $0.name.words.count <= 2 && $0.name.has(words) }?.node
        }
        guard !has("bookableFrom"), !has("bookableUntil"), let first = day(["opening", "open"]),
            let last = day(["closing", "close"]), first.isAlwaysBefore(last)
        else { return }
        hold(Claim(field: "bookableFrom", standing: .guess), for: first)
        hold(Claim(field: "bookableUntil", standing: .guess), for: last)
    }

    /// Under any name, it is the text that says `per night` and the like in every row.
    private func takeBasis(among candidates: [Candidate]) {
        let units = candidates.filter { candidate in
            candidate.node.always(.text) && !candidate.node.texts.isEmpty
                && !candidate.name.has(["name", "description", "note"])
                && candidate.node.texts.allSatisfy { Charge.Basis(written: $0) != nil }
        }
        if !has("per"), units.count == 1 { hold(Claim(field: "per", standing: .guess), for: units[0].node) }
    }

    /// That is `offer.currency` for a price at `offer.amount`, and `rent_currency` for one at `rent_cents`.
    private func takeCurrencyBesidePrice(among candidates: [Candidate]) {
        guard !has("currency") else { return }
        let prices = (holders["pricePerNight", default: []].map(\.node.path) + part.paths(of: "pricePerNight")).map(
            FieldName.key)
        for candidate in candidates where candidate.node.mostly(.currency) {
            guard case let key = candidate.name.key,
                let ending = [
                    "currency", "currencycode", "ccy", "cur", "curr", "devise", "moneda", "wahrung", "valuta",
                ].first(where: key.hasSuffix),
                prices.contains(where: { $0.hasPrefix(key.dropLast(ending.count)) })
            else { continue }
            hold(Claim(field: "currency", standing: .guess), for: candidate.node)
        }
    }
}
