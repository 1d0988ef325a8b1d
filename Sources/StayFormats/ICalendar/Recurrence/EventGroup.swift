/// The events that share a UID: revisions of one event or series, and edits of its instances.
struct EventGroup {
    /// Without sequence numbers there may be many, since some sites reuse one UID.
    private let originals: [Event]
    private let edits: [Event]
    private let context: FeedContext

    init(_ events: [Event], context: FeedContext) {
        self.context = context
        let revisions = events.filter { $0.recurrenceID == nil }
        let latest = revisions.map(\.sequence).max() ?? .min
        originals = revisions.filter { $0.sequence == latest && !$0.isCancelled }
        // Each instance counts its own revisions. Only the end of the series outdates them all.
        let isSeries = originals.contains(where: \.repeats)
        edits = events.filter { $0.recurrenceID != nil && (isSeries || $0.sequence >= latest) }
    }

    func spans() throws(FormatError) -> [EventSpan] {
        let edits = try currentEdits()
        var spans: [EventSpan] = []
        for original in originals {
            if originals.count > 1 { try context.budget.spend(edits.count, line: original.line) }
            spans += try Series(original, edits: edits, context: context).spans()
        }
        return spans + edits.compactMap(\.span)
    }

    /// The latest revision of each edited instance.
    private func currentEdits() throws(FormatError) -> [InstanceEdit] {
        guard !edits.isEmpty else { return [] }
        let start = try originals.first?.span(zones: context.zones).start
        let isSeries = originals.contains(where: \.repeats)
        let rules = Set(originals.flatMap(\.rules).map(\.value))
        var revisions: [(event: Event, id: EventTime?, instant: Int?)] = []
        for event in edits {
            guard let line = event.recurrenceID else { continue }
            let isNeeded = isSeries || EventTime(line.value) != nil
            let id = isNeeded ? try context.zones.time(line.value, of: line) : nil
            let aligned = id.map { id in start.map { context.align(id, with: $0) } ?? id }
            revisions.append((event, id, aligned?.instant))
        }
        let latest = Dictionary(revisions.map { ($0.instant, $0.event.sequence) }, uniquingKeysWith: max)
        var current: [InstanceEdit] = []
        for (event, id, instant) in revisions where event.sequence == latest[instant] {
            // Some programs copy the rule of a series into its edits, where it means nothing.
            guard event.isCancelled || event.addedDates.isEmpty && event.rules.allSatisfy({ rules.contains($0.value) })
            else { throw FormatError("an edited instance cannot have repeats of its own", line: event.line) }
            let range = event.recurrenceID?.parameters["RANGE"]?.uppercased()
            guard range == nil || range == "THISANDFUTURE" || !isSeries else {
                throw FormatError("the only RANGE that is read is THISANDFUTURE", line: event.line)
            }
            let span = event.isCancelled ? nil : try event.span(zones: context.zones)
            current.append(InstanceEdit(id: id, reachesFuture: range == "THISANDFUTURE", span: span))
        }
        return current
    }
}

/// An event with a RECURRENCE-ID.
struct InstanceEdit {
    /// When the instance would have started. Nil if that is unreadable, and there is no series for it to matter to.
    var id: EventTime?
    /// Whether the later instances change in the same way.
    var reachesFuture: Bool
    /// Nil if the instance is cancelled.
    var span: EventSpan?
}
