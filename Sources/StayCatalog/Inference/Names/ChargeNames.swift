/// Tells from its name what an amount is, that is none of the standard ones.
enum ChargeNames {
    /// With one of these, a charge holds for some stays only, and its name does not say which.
    private static let conditions = Words.set(
        "extra child infant single weekend season seasonal holiday summer winter peak high low short long min max minute week month"
    )

    private static let ownersMoney = Words.set(
        "value worth valuation budget mortgage loan balance share turnover sale sold paid owed earned spend spent expense excess"
    )

    /// A number of this name alone is what it costs.
    private static let supplies = Words.set("linen bedding electricity utility energy")
    private static let guestsTaxes = Words.set(
        "tax rate occupancy lodging sale city tourist hotel room local state county")
    private static let pers = Words.set("per par pro por")

    static func use(of name: Name, _ node: Profile.Node) -> Binding.Use? {
        guard !name.has(Words.unpaid), !name.has(Words.chosen), name.words != ["security", "dep"],
            node.has(.number) || !node.has(.flag),
            !node.mostly(.url),
            !node.mostly(.writtenDate)
        else { return nil }
        let isAmount = !node.hasEvidence || node.mostly(.number)
        let isTax = name.has(Words.taxes)
        let isPet = name.has(Words.pets)
        if isTax, isAmount, name.has(["percent"]), !node.has(.fraction),
            name.has(Words.valueAddedTaxes) || name.words.count == 2,
            node.siblings.contains(where: { Name($0.path).includesTax })
        {
            return .charge(Charge(kind: .tax, basis: .includedPercent, name: title(of: node.path)))
        }
        if isTax, isAmount, mayNotApply(node) {
            return .question(.charge(isTax: true, isForPets: false, bases: bases(of: name, node)))
        }
        if isFraction(name, node), name.words.allSatisfy(guestsTaxes.contains) {
            return .charge(Charge(kind: .tax, basis: .percent, name: title(of: node.path)))
        }
        if isTax || name.has(Words.fees) || (isPet && name.has(Words.prices)) {
            // A word such as "ask" is a charge too, where the name is nothing else.
            guard isAmount || node.has(.number) || Words.fees.union(Words.taxes).contains(name.head) else { return nil }
            guard isAmount, !name.has(conditions), let basis = basis(of: node, name),
                basis != .percent
                    || (!name.has(Words.valueAddedTaxes) || node.siblings.contains { Name($0.path).excludesTax })
                        && !node.has(.fraction)
            else {
                return .question(.charge(isTax: isTax, isForPets: isPet, bases: isAmount ? bases(of: name, node) : []))
            }
            return .charge(
                Charge(
                    kind: isTax ? .tax : .fee, basis: basis, name: title(of: node.path), petsOnly: isPet,
                    adultsOnly: name.has(["adult"])))
        }
        guard isAmount, !name.has(["occupancy"]) || name.has(["single", "double", "price"]) else { return nil }
        if name.has(Words.discounts) { return name.has(["price"]) ? .question(.otherPrice) : .question(.discount) }
        guard !name.has(Words.shownPrices) else { return nil }
        let isPerPeriod =
            name.words.count == 1 && name.has(["week", "month", "weekend"]) && node.hasEvidence
            && node.numbers.values.contains { $0 > 53 }
        guard name.has(Words.prices) || name.has(["discounted"]) || isPerPeriod else {
            // Money is money under any name.
            let isOwed =
                name.words.count == 1 && name.has(supplies)
                || FieldName.words(node.path).contains("per") && name.has(["night", "stay"])
                    && !name.has(["point", "mile", "credit"])
            let isMoney =
                node.mostly(.money) || name.currency != nil || name.isInCents
                || isOwed && node.hasEvidence && !node.always(.flag)
            return isMoney && !name.has(ownersMoney)
                ? .question(.charge(isTax: false, isForPets: isPet, bases: bases(of: name, node))) : nil
        }
        if name.has(["week", "month"]) {
            return .question(.longStayPrice(field: name.has(["week"]) ? "weeklyPrice" : "monthlyPrice"))
        }
        if name.has(conditions.union(["sale", "discounted", "special", "offer", "guest", "adult", "final"])) {
            return .question(.otherPrice)
        }
        // By itself a rate is as often one of clicks.
        let isMoney =
            name.has(Words.prices.subtracting(["rate"])) || name.has(["night", "day"])
            || name.holders.joined().contains("rate")
        return isMoney ? .question(.charge(isTax: false, isForPets: false, bases: bases(of: name, node))) : nil
    }

    /// A flag may say that the price has it already, or a row's own tax may stand in place of its country's.
    private static func mayNotApply(_ tax: Profile.Node) -> Bool {
        tax.siblings.contains { other in
            let name = Name(other.path)
            return name.includesTax || name.has(["gross"]) && name.has(Words.prices)
                || other !== tax && name.has(Words.taxes)
                    && (name.has(["inclusive", "included", "include", "exempt"]) && other.trueShare > 0
                        || name.leafKey == Name(tax.path).leafKey)
        }
    }

    /// Whether it is a tax of 12% as 0.12.
    static func isFraction(_ name: Name, _ node: Profile.Node) -> Bool {
        name.has(Words.taxes) && name.words.last == "rate" && node.has(.fraction)
            && node.numbers.values.allSatisfy { $0 <= 0.3 }
    }

    static func isCleaning(_ name: Name) -> Bool {
        let plain = Words.fees.union(
            Words.set(
                """
                clean housekeeping changeover turnover price cost amount guest end final exit departure checkout stay booking \
                mandatory compulsory required obligatoire obligatoria obligatorio one time off flat fixed standard service
                """))
        let isCharge =
            name.has(["cleaning", "clean"])
            || name.has(["housekeeping", "changeover", "turnover"]) && name.has(["fee", "charge"])
        return isCharge && name.words.allSatisfy(plain.contains)
            && name.holders.joined().allSatisfy(Words.termHolders.contains)
            && !name.leafKey.utf8.holds("per".utf8) && (!name.has(["time"]) || name.has(["one"]))
    }

    /// Whether it could be what a night costs, for want of a usual name.
    static func mayBePrice(_ name: Name) -> Bool {
        if Set(name.all) == ["night", "fee"] || Set(name.all) == ["night", "charge"] { return true }
        let others = [
            Words.unpaid, Words.chosen, Words.fees, Words.taxes, Words.discounts, Words.pets,
            conditions.subtracting(["week"]), ["occupancy"],
        ]
        return name.has(Words.prices.union(["night"]))
            && (name.all != ["night"] || name.currency != nil || name.isInCents)
            && !others.contains(where: name.has)
            && !name.has(
                Words.shownPrices.subtracting(
                    ["display", "from", "starting", "list", "lowest", "cheapest"]
                        + (name.has(["night"]) ? ["total"] : [])))
            && name.all.first.map(Words.others.contains) != true
    }

    /// As a quote shows it: `Resort fee` for `resort_fee_per_night`.
    static func title(of path: String) -> String {
        let units = Words.set("percent pct percentage amount pppn nightly daily in").union(Words.minorUnits)
        let words = FieldName.words(String(path.split(separator: ".").last ?? ""))
        let kept = words.indices.filter {
            words[$0] != "per" && ($0 == 0 || words[$0 - 1] != "per") && !units.contains(words[$0])
        }
        let text = String((kept.isEmpty ? words : kept.map { words[$0] }).joined(separator: " ").prefix(60))
        return text.isEmpty ? "Charge" : text.prefix(1).uppercased() + text.dropFirst()
    }

    private static func bases(of name: Name, _ node: Profile.Node) -> [Charge.Basis] {
        let amounts: [Charge.Basis] = [.perStay, .perNight, .perGuest, .perGuestNight]
        if node.texts.contains(where: { $0.hasSuffix("%") }) { return [.percent] }
        let isMoney = node.has(.money) || name.isInCents || node.texts.contains { Double($0) ?? 0 > 100 }
        return isMoney ? amounts : amounts + [.percent]
    }

    /// A guest or a night is a unit only after "per": a guest fee may be counted in any way.
    private static func basis(of node: Profile.Node, _ name: Name) -> Charge.Basis? {
        let path = node.path
        if name.has(["percent"]) { return .percent }
        // A booking is made once. A small number may yet be a percent.
        if name.has(["booking", "admin", "administration"]), name.words.count <= 2,
            !name.has(["night", "day", "guest"]),
            name.currency != nil || name.isInCents
                || node.hasEvidence && node.numbers.values.allSatisfy({ $0 >= 10 || $0 == 0 }),
            !node.texts.contains(where: { $0.hasSuffix("%") })
        {
            return name.has(Words.taxes) ? nil : .perStay
        }
        if name.words.suffix(2) == ["guest", "night"] { return .perGuestNight }
        let key = FieldName.key(path)
        let words = FieldName.words(path)
        guard
            words.contains(where: pers.contains)
                || [
                    "pernight", "perstay", "perguest", "perperson", "perday", "nightly", "daily", "pppn", "onetime",
                    "flat",
                ].contains(where: { key.utf8.holds($0.utf8) })
        else { return nil }
        let isNightly = name.has(["night", "day"])
        let isByGuest =
            ["guest", "person", "adult", "pax", "head", "pet", "dog"].contains { key.utf8.holds("per\($0)".utf8) }
            || key.utf8.holds("pppn".utf8)
            || zip(words, words.dropFirst()).contains { pers.contains($0) && Name($1).has(["guest", "adult"]) }
        if isNightly || isByGuest { return isNightly ? (isByGuest ? .perGuestNight : .perNight) : .perGuest }
        return name.has(["stay", "booking", "time", "onetime", "flat"]) ? .perStay : nil
    }
}
