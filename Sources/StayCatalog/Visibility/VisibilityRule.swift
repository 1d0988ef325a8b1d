import StayFormats

/// How a field says that its row is deleted, a draft or otherwise not for guests to see.
enum VisibilityRule: CaseIterable {
    /// True, or the time at which it became so.
    case hidesWhenSet
    case hidesWhenFalse
    /// A time of publication, which a draft lacks.
    case hidesWhenEmpty
    case status
    /// A name that is a status only where its value is one.
    case possibleStatus

    enum Verdict {
        case hidden, shown, unknown
        /// Hidden, unless another field says that the row is shown.
        case presumedHidden
    }

    private var names: String {
        switch self {
        case .hidesWhenSet:
            """
            deleted isDeleted softDeleted deletedAt deletedOn deletedDate dateDeleted deleteFlag deletedFlag \
            discardedAt removed isRemoved removedAt trashed isTrashed trashedAt archived isArchived archivedAt \
            draft isDraft hidden isHidden hiddenAt unpublished isUnpublished unpublishedAt unlisted isUnlisted \
            delisted delistedAt inactive isInactive deactivated deactivatedAt isDisabled disabledAt suspended \
            isSuspended suspendedAt eliminado borrado geloscht supprime
            """
        case .hidesWhenFalse:
            "published isPublished visible isVisible listed isListed enabled isEnabled live isLive publicado activo aktiv"
        case .hidesWhenEmpty: "publishedAt publishedOn"
        case .status: "status publishStatus publicationStatus publicationState postStatus moderationStatus visibility"
        case .possibleStatus: "state estado statut stato"
        }
    }

    private static let byKey = Dictionary(
        uniqueKeysWithValues: allCases.flatMap { rule in FieldName.list(rule.names).map { ($0, rule) } })
    private static let hiddenStatuses = Set(
        FieldName.list(
            """
            deleted softDeleted removed trash trashed archived draft autoDraft unpublished notPublished hidden private \
            unlisted delisted inactive deactivated disabled suspended paused snoozed rejected banned pendingReview \
            pendingApproval inReview underReview borrador eliminado inactivo brouillon entwurf bozza
            """))
    private static let shownStatuses = Set(FieldName.list("active published publish live listed public visible"))

    init?(key: String) {
        guard let rule = Self.byKey[key] else { return nil }
        self = rule
    }

    /// Nil if the value says nothing.
    func verdict(on value: Value) -> Verdict? {
        switch self {
        case .hidesWhenSet: return value.isSet.map { $0 ? .hidden : nil } ?? .unknown
        case .hidesWhenFalse: return value.isAbsent ? nil : value.isSet.map { $0 ? .shown : .hidden } ?? .unknown
        case .hidesWhenEmpty: return value.isSet == false ? .presumedHidden : nil
        case .status, .possibleStatus:
            guard !value.isAbsent else { return nil }
            let word = value.isContainer || value.text.count > 40 ? "" : FieldName.key(value.text.string)
            if Self.hiddenStatuses.contains(word) { return .hidden }
            return Self.shownStatuses.contains(word) ? .shown : self == .status ? .unknown : nil
        }
    }
}
