/// Finds the flags, statuses and times that keep a row from guests.
enum Visibility {
    private static let asides = Words.listingNouns.union(
        Words.set("at on date flag soft temporarily currently under out type status"))
    /// A status of one of these is the listing's own.
    private static let ownStatuses = asides.union(
        Words.set(
            "publish publication post moderation approval availability booking rental let letting market aasm workflow lifecycle"
        ))
    /// These can be said of nothing but the listing itself, whatever the status is of.
    private static let final = ["archived", "deleted", "draft", "unpublished", "unlisted", "delisted", "withdrawn"]
    private static let otherStatuses = Words.set(
        "payment payout sync clean cleaning housekeeping ical kyc export import channel tax license")

    static func use(inListing name: Name, _ node: Profile.Node, hasBookings: Bool) -> Binding.Use? {
        let words = name.words.filter { !asides.contains($0) }
        if let rule = timeRule(words, name, node) { return .hide(rule) }
        // By itself it is as often a word for an accessible home.
        if name.key == "disabled" { return node.mostly(.flag) ? .question(.rule) : nil }
        if let use = useOfFlagOrEvent(name, node) { return use }
        guard !name.has(otherStatuses), !node.has(.object) else { return nil }
        guard name.has(["status", "state", "visibility", "availability", "estado", "statut", "stato"]) else {
            // Under any other name, it is the values that show a status.
            let known = node.texts.filter(Statuses.isKnown)
            let isTelling = known.contains { (final + ["published", "listed"]).contains($0.lowercased()) }
            guard isTelling, known.count * 2 > node.texts.count else { return nil }
            return .hide(words.count == 1 ? .whenWithdrawn : .when(final))
        }
        let isStatus = name.has(["status", "visibility"])
        let isOwn =
            name.words.allSatisfy {
                ownStatuses.contains($0) || ["state", "visibility", "estado", "statut", "stato"].contains($0)
            }
        guard node.hasEvidence else { return isStatus ? .hide(isOwn ? .unlessOnOffer : .when(final)) : nil }
        let known = node.texts.filter(Statuses.isKnown)
        guard isOwn, isStatus || known.count * 2 > node.texts.count else {
            let isState = name.has(["state"]) && !known.isEmpty
            return name.key == "state" && isState
                ? .hide(.whenWithdrawn) : isStatus || isState ? .hide(.when(final)) : nil
        }
        if hasBookings, node.texts.contains(where: Statuses.isOfToday) {
            return .hide(
                .unless(
                    (node.texts.filter { Statuses.isOnOffer($0) || Statuses.isOfToday($0) } + Statuses.ofToday)
                        .withoutRepeats))
        }
        if !known.isEmpty { return .hide(.unlessOnOffer) }
        if node.always(.flag), node.texts.contains(where: { $0 != "0" }) { return .hide(.whenFalse) }
        return node.texts.count == 1 ? .hide(.unless(node.texts + ["active"])) : .question(.status(node.texts))
    }

    /// For a season, a fee, a photo, a review or a room.
    static func use(inRowOf kind: PartKind, _ name: Name, _ node: Profile.Node) -> Binding.Use? {
        let words = name.words.filter { !asides.contains($0) }
        let isRule = PartKind.rules.contains(kind)
        if kind == .reviews, name.has(["type", "kind", "direction"]), node.texts.count > 1,
            case let byHosts = node.texts.filter({ ["host", "owner"].contains(Name($0).words.first) }), !byHosts.isEmpty
        {
            return .hide(.when(byHosts))
        }
        let hiding = OfferWords.gone.union(isRule ? ["optional", "disabled"] : ["disabled"])
        let showing = OfferWords.inForce.union(
            isRule
                ? ["mandatory", "required", "compulsory"] : kind == .amenities || kind == .rooms ? ["available"] : [])
        if words.count == 1, hiding.contains(words[0]) || showing.contains(words[0]),
            let rule = flagRule(isShowing: showing.contains(words[0]), name, node)
        {
            return .hide(rule)
        }
        if kind == .rooms, node.mostly(.flag), OfferWords.polarity(of: name) == false, !name.has(["booked"]) {
            return .hide(.whenSet)
        }
        guard words.isEmpty, name.has(["status"]) else { return nil }
        guard kind == .rooms else { return .hide(node.hasEvidence && node.always(.flag) ? .whenFalse : .whenWithdrawn) }
        return .hide(
            .when(
                (node.texts.filter { Statuses.isWithdrawn($0) && !Statuses.isOfToday($0) } + [
                    "maintenance", "inactive",
                ]).withoutRepeats))
    }

    private static func useOfFlagOrEvent(_ name: Name, _ node: Profile.Node) -> Binding.Use? {
        let isDate = node.mostly(.writtenDate)
        if let isShowing = OfferWords.polarity(of: name) {
            // The day from which it is closed may be that of a season.
            let isPeriod =
                name.has(["from", "to"])
                || node.siblings.contains {
                    $0 !== node && $0.mostly(.writtenDate) && Name($0.path).words.first == name.words.first
                        && Name($0.path).words.count <= 2 && !Words.listingNouns.contains(name.words[0])
                }
            guard !isDate || !isPeriod else { return isShowing ? nil : .question(.rule) }
            return flagRule(isShowing: isShowing, name, node).map(Binding.Use.hide)
        }
        // A time that every row has withdraws none.
        let mayWithdraw = isDate ? node.isEverEmpty : node.hasEvidence && node.always(.flag)
        return mayWithdraw && OfferWords.isUnknownEvent(name, undoing: !isDate) ? .question(.withdrawal) : nil
    }

    private static func flagRule(isShowing: Bool, _ name: Name, _ node: Profile.Node) -> HideRule? {
        let isFlag = !node.hasEvidence || node.mostly(.flag)
        guard !isShowing else {
            return isFlag && (node.hasEvidence || !["at", "on", "date"].contains(name.words.last)) ? .whenFalse : nil
        }
        let isTime = node.mostly(.date) || node.has(.object) || name.has(OfferWords.gone)
        return isFlag || (isTime && !name.has(["booked"])) ? .whenSet : nil
    }

    private static func timeRule(_ words: [String], _ name: Name, _ node: Profile.Node) -> HideRule? {
        guard
            node.mostly(.date) || (!node.hasEvidence && (words.count > 1 || name.has(["at", "on", "date"])))
                || node.has(.object)
        else { return nil }
        let shown: Set = ["published", "publish", "listed", "visible", "live", "active", "valid", "display"]
        if words == ["published"] || (words == ["approved"] && node.hasEvidence) { return .untilPublished }
        if words == ["publish"]
            || (words.count == 2 && shown.contains(words[0]) && ["from", "start"].contains(words[1]))
        {
            return .whenFuture
        }
        let isEnd = words.count == 2 && shown.contains(words[0]) && ["until", "to", "till", "end"].contains(words[1])
        return isEnd
            || (words.count == 1 && ["expire", "expiry", "expiration", "expired", "unpublish"].contains(words[0]))
            ? .whenPast : nil
    }
}
