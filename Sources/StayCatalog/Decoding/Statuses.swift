import StaySupport

/// What the statuses of listings and rooms say.
enum Statuses {
    /// A room's state on the day, which says nothing of other days.
    static let ofToday = ["available", "vacant", "occupied", "booked", "reserved", "cleaning", "clean", "dirty"]

    private static let withdrawn = OfferWords.withdrawn.union(
        FieldName.list(
            """
            softDeleted trash autoDraft notPublished private pending pendingReview pendingApproval awaitingApproval inReview \
            underReview unapproved soldOut notAvailable underMaintenance outOfService outOfOrder onHold repairs renovation \
            occupied reserved cancelled canceled spam borrador inactivo brouillon entwurf bozza
            """))
    private static let onOffer = Set(
        FieldName.list(
            """
            active published publish live listed public visible available approved open enabled online ready vacant free \
            inService verified featured bookable forRent true yes activo activa disponible publicado aktiv actif attivo
            """))

    static func isWithdrawn(_ text: String) -> Bool { withdrawn.contains(FieldName.key(text)) }
    static func isOnOffer(_ text: String) -> Bool { onOffer.contains(FieldName.key(text)) }
    static func isKnown(_ text: String) -> Bool { isWithdrawn(text) || isOnOffer(text) }
    static func isOfToday(_ text: String) -> Bool { FieldName.words(text).first.map(ofToday.contains) == true }

    /// Whether it says if a row counts, rather than if a night is taken.
    static func isPublicationState(_ text: String) -> Bool {
        ["active", "inactive", "published", "draft", "enabled", "disabled", "archived"].contains(FieldName.key(text))
    }

    /// The values, if there are several and all are numbers or single letters.
    static func codes(in texts: [String]) -> [String]? {
        texts.count > 1 && texts.allSatisfy { $0.count == 1 || Int($0) != nil } ? texts.sorted() : nil
    }
}
