/// How a value says that its row is deleted, a draft, cancelled or otherwise not to be read.
enum HideRule: Equatable {
    /// True, or the time at which it became so.
    case whenSet
    case whenFalse
    /// False or empty.
    case unlessTrue
    /// Anything but null, false, zero and empty.
    case whenHeld
    /// A time of publication: hidden before it, and without one unless another field says that the row is shown.
    case untilPublished
    /// Hidden from this time on.
    case whenPast
    case whenFuture
    /// A status, unless it is known to mean that the row is on offer.
    case unlessOnOffer
    /// A status, if it is known to mean the opposite.
    case whenWithdrawn
    case unless([String])
    case when([String])

    static let named: KeyValuePairs<String, HideRule> = [
        "whenSet": .whenSet, "whenFalse": .whenFalse, "unlessTrue": .unlessTrue, "whenHeld": .whenHeld,
        "untilPublished": .untilPublished,
        "whenPast": .whenPast, "whenFuture": .whenFuture,
        "unlessOnOffer": .unlessOnOffer, "whenWithdrawn": .whenWithdrawn,
    ]
}
