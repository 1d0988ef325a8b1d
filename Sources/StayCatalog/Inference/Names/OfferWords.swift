/// Reads from the grammar of a name whether it says that its row is on offer: `offMarket`, `accepts_bookings`.
///
/// The names for that are endless, but they are made of few words: one for being offered, and one for yes or no.
enum OfferWords {
    /// Said of any row, whatever it is a row of.
    static let gone = Words.set(
        """
        deleted delete deletion discarded removed removal trashed archived archival draft hidden inactive deactivated \
        deactivation destroyed eliminado borrado geloscht supprime inaktiv deaktiviert archiviert versteckt entwurf \
        inactif desactive masque brouillon inactivo inactiva desactivado archivado oculto borrador inattivo disattivato nascosto \
        archiviato bozza inativo desativado arquivado rascunho inactief verborgen verwijderd gearchiveerd
        """)
    static let withdrawn = gone.union(
        Words.set(
            """
            unpublished unlisted delisted delisting disabled suspended suspension banned blocked paused snoozed closed sold \
            unavailable booked rented maintenance rejected retired expired withdrawn withdrawal offline offmarket unbookable \
            invisible discontinued terminated termination decommissioned demolished offboarded churned frozen halted stopped \
            shelved mothballed baja dormant blacklisted excluded revoked takedown gesperrt geschlossen verkauft bloque ferme vendu \
            indisponible bloqueado cerrado vendido bloccato chiuso venduto fechado indisponivel geblokkeerd gesloten verkocht
            """))
    static let inForce = Words.set(
        """
        active enabled published visible approved aktiv sichtbar veroffentlicht actif publie activo activa publicado attivo \
        visibile pubblicato ativo visivel actief zichtbaar gepubliceerd
        """)
    static let offered = inForce.union(
        Words.set(
            """
            listed live public available availability bookable rentable lettable reservable searchable open buchbar verfugbar \
            disponible disponibile prenotabile disponivel beschikbaar boekbaar
            """))

    /// What a listing is on or off.
    private static let markets = Words.set(
        "market rent rental let letting hire list listing offer book booking search result site website web catalog catalogue"
    )
    /// To be on these says less than to be off them: what is not for sale may well be let.
    private static let onlyLeft = Words.set("sale sell service order use line inventory")
    private static let no = Words.set(
        "off out not non dont stop hide exclude disable block suspend pause close freeze nicht niet nao")
    private static let yes = Words.set("on accept accepting take taking allow allowed can include show enable display")
    private static let idioms: [Set<String>: Bool] = [
        ["on", "hold"]: false, ["sold", "out"]: false, ["booked", "out"]: false, ["down"]: false,
        ["shut", "down"]: false, ["closed", "down"]: false,
        ["hide"]: false, ["disable"]: false, ["rent"]: true, ["show"]: true, ["online"]: true, ["publish"]: true,
        ["en", "ligne"]: true, ["en", "linea"]: true, ["hor", "ligne"]: false, ["hor", "service"]: false,
    ]
    private static let glue = Words.set(
        """
        at date since from to do be been by flag soft temporarily temporary permanently currently now under taken new \
        owner host admin guest type status
        """)

    /// What else befalls a listing, or is said of one. Any other participle may be a way to withdraw it.
    private static let harmless = Words.set(
        """
        created updated modified edited changed added inserted imported exported migrated synced synchronized scraped crawled \
        fetched indexed geocoded refreshed processed generated posted submitted registered joined onboarded launched opened \
        established founded constructed completed finished started renovated refurbished remodeled remodelled redecorated \
        decorated restored upgraded painted repaired serviced cleaned sanitized disinfected inspected checked audited surveyed \
        photographed verified validated confirmed certified licensed insured reviewed rated moderated featured promoted \
        boosted bumped pinned highlighted sponsored claimed assigned acquired purchased signed accepted activated reactivated \
        renewed relisted reopened republished viewed visited accessed contacted notified reminded translated priced repriced \
        discounted saved liked favorited awarded unfurnished unverified unrated unreviewed unlimited unobstructed detached \
        dedicated designed designated described
        """)

    /// True if a yes under this name means on offer, false if it means the opposite, and nil if it is about something else.
    static func polarity(of name: Name) -> Bool? {
        // There the home is the first page.
        guard name.words.suffix(2) != ["on", "home"] else { return nil }
        let words = ownWords(of: name)
        // Elsewhere a leading `no` is a number.
        if name.leafKey.hasPrefix("nonew"), words.dropFirst().allSatisfy(markets.contains) { return false }
        if let idiom = idioms[Set(words)] { return idiom }
        let states = words.filter { offered.contains($0) || withdrawn.contains($0) }
        let isOfMarket = words.contains(where: markets.contains)
        guard
            words.allSatisfy({ word in [markets, onlyLeft, no, yes, offered, withdrawn].contains { $0.contains(word) } }
            )
        else { return nil }
        switch words.count(where: { no.contains($0) || withdrawn.contains($0) }) {
        case 0:
            let isAffirmed = !states.isEmpty || (isOfMarket && words.contains(where: yes.contains))
            // What is on offer may only be cheap.
            return isAffirmed && !words.contains(where: onlyLeft.contains) && Set(words) != ["on", "offer"] ? true : nil
        case 1: return !states.isEmpty || isOfMarket || words.contains(where: onlyLeft.contains) ? false : nil
        default: return nil
        }
    }

    /// Whether it says nothing but that something unknown was done to the row, as `embargoed_on` does.
    /// - Parameter undoing: Count only what has a prefix such as un- or de-. Most flags of one word are features.
    static func isUnknownEvent(_ name: Name, undoing: Bool) -> Bool {
        let words = ownWords(of: name).filter { $0 != "on" }
        guard words.count == 1, let word = words.first, word.count > 5, word.hasSuffix("ed"), !harmless.contains(word),
            !offered.contains(word)
        else { return false }
        return !undoing || ["un", "de", "dis", "non", "with", "off", "ex"].contains(where: word.hasPrefix)
    }

    private static func ownWords(of name: Name) -> [String] {
        name.words.filter { !glue.contains($0) && (!Words.listingNouns.contains($0) || markets.contains($0)) }
            .map { word in
                // A flag is as often named by the verb: `mothball`, `retire`.
                [no, markets, onlyLeft].contains { $0.contains(word) }
                    ? word : [word + "d", word + "ed"].first(where: withdrawn.contains) ?? word
            }
    }
}
