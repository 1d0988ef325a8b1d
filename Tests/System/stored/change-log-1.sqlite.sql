-- A catalog with a change log of format 1, as sqlite3's .dump writes it. Listing 1 is booked.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE listings (id INTEGER PRIMARY KEY, slug TEXT, price);
INSERT INTO listings VALUES(1,'a',101);
INSERT INTO listings VALUES(2,'b',102);
INSERT INTO listings VALUES(3,'c',103);
INSERT INTO listings VALUES(4,'d',104);
INSERT INTO listings VALUES(5,'e',105);
CREATE TABLE calendar (listing_id, start_date, end_date, blocked);
INSERT INTO calendar VALUES(1,'2031-07-01','2031-07-05',1);
CREATE TABLE stayedge_changes (
    sequence INTEGER PRIMARY KEY AUTOINCREMENT,
    listing_id,
    changed_at INTEGER DEFAULT (strftime('%s', 'now')),
    mark INTEGER DEFAULT (random()));
INSERT INTO stayedge_changes VALUES(1,NULL,1798199670,799461255483671491);
INSERT INTO stayedge_changes VALUES(2,1,1798199670,-7113683994933969105);
CREATE TABLE stayedge_tracking (format INTEGER NOT NULL, table_name TEXT NOT NULL, id_column TEXT);
INSERT INTO stayedge_tracking VALUES(1,'calendar','listing_id');
INSERT INTO stayedge_tracking VALUES(1,'listings','id');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('stayedge_changes',2);
CREATE UNIQUE INDEX slugs ON listings (slug);
CREATE TRIGGER stayedge_trim AFTER INSERT ON stayedge_changes WHEN NEW.sequence % 1000 = 0 BEGIN
    DELETE FROM stayedge_changes WHERE sequence <= NEW.sequence - 100000;
END;
CREATE TRIGGER "stayedge_calendar_after_insert" AFTER INSERT ON "calendar" BEGIN
    INSERT INTO stayedge_changes (listing_id) SELECT NEW."listing_id" WHERE NEW."listing_id" IS NOT NULL;
END;
CREATE TRIGGER "stayedge_calendar_after_update" AFTER UPDATE ON "calendar" BEGIN
    INSERT INTO stayedge_changes (listing_id) SELECT NEW."listing_id" WHERE NEW."listing_id" IS NOT NULL;
    INSERT INTO stayedge_changes (listing_id) SELECT OLD."listing_id" WHERE OLD."listing_id" IS NOT NULL AND OLD."listing_id" IS NOT NEW."listing_id" COLLATE BINARY;
END;
CREATE TRIGGER "stayedge_calendar_after_delete" AFTER DELETE ON "calendar" BEGIN
    INSERT INTO stayedge_changes (listing_id) SELECT OLD."listing_id" WHERE OLD."listing_id" IS NOT NULL;
END;
CREATE TRIGGER "stayedge_calendar_before_insert" BEFORE INSERT ON "calendar" BEGIN
    INSERT INTO stayedge_changes (listing_id) SELECT "listing_id" FROM "calendar" WHERE _rowid_ = NEW._rowid_ AND "listing_id" IS NOT NULL AND "listing_id" IS NOT NEW."listing_id" COLLATE BINARY;
END;
CREATE TRIGGER "stayedge_calendar_before_update" BEFORE UPDATE ON "calendar" BEGIN
    INSERT INTO stayedge_changes (listing_id) SELECT "listing_id" FROM "calendar" WHERE _rowid_ = NEW._rowid_ AND "listing_id" IS NOT NULL AND "listing_id" IS NOT NEW."listing_id" COLLATE BINARY;
END;
CREATE INDEX "stayedge_calendar_listing_id" ON "calendar" ("listing_id");
CREATE TRIGGER "stayedge_listings_after_insert" AFTER INSERT ON "listings" BEGIN
    INSERT INTO stayedge_changes (listing_id) SELECT NEW."id" WHERE NEW."id" IS NOT NULL;
END;
CREATE TRIGGER "stayedge_listings_after_update" AFTER UPDATE ON "listings" BEGIN
    INSERT INTO stayedge_changes (listing_id) SELECT NEW."id" WHERE NEW."id" IS NOT NULL;
    INSERT INTO stayedge_changes (listing_id) SELECT OLD."id" WHERE OLD."id" IS NOT NULL AND OLD."id" IS NOT NEW."id" COLLATE BINARY;
END;
CREATE TRIGGER "stayedge_listings_after_delete" AFTER DELETE ON "listings" BEGIN
    INSERT INTO stayedge_changes (listing_id) SELECT OLD."id" WHERE OLD."id" IS NOT NULL;
END;
CREATE TRIGGER "stayedge_listings_before_insert" BEFORE INSERT ON "listings" BEGIN
    INSERT INTO stayedge_changes (listing_id) SELECT "id" FROM "listings" WHERE _rowid_ = NEW._rowid_ AND "id" IS NOT NULL AND "id" IS NOT NEW."id" COLLATE BINARY;
    INSERT INTO stayedge_changes (listing_id) SELECT "id" FROM "listings" WHERE "slug" = NEW."slug" COLLATE "BINARY" AND "id" IS NOT NULL AND "id" IS NOT NEW."id" COLLATE BINARY;
END;
CREATE TRIGGER "stayedge_listings_before_update" BEFORE UPDATE ON "listings" BEGIN
    INSERT INTO stayedge_changes (listing_id) SELECT "id" FROM "listings" WHERE _rowid_ = NEW._rowid_ AND "id" IS NOT NULL AND "id" IS NOT NEW."id" COLLATE BINARY;
    INSERT INTO stayedge_changes (listing_id) SELECT "id" FROM "listings" WHERE "slug" = NEW."slug" COLLATE "BINARY" AND "id" IS NOT NULL AND "id" IS NOT NEW."id" COLLATE BINARY;
END;
COMMIT;
