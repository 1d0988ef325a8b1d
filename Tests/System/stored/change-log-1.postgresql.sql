-- A catalog with a change log of format 1, as pg_dump writes it. Listing 1 is booked.
CREATE FUNCTION public.stayedge_log_edit() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
    IF TG_NARGS = 0 THEN
        INSERT INTO public.stayedge_changes DEFAULT VALUES;
    ELSE
        -- A column that has been renamed gives NULL, and so a full reload rather than a failed write.
        INSERT INTO public.stayedge_changes (listing_id)
        SELECT DISTINCT edited ->> TG_ARGV[0] FROM unnest(ARRAY[to_jsonb(OLD), to_jsonb(NEW)]) AS edited
        WHERE edited IS NOT NULL AND edited -> TG_ARGV[0] IS DISTINCT FROM 'null';
    END IF;
    NOTIFY stayedge;
    RETURN NULL;
END $$;
CREATE FUNCTION public.stayedge_log_prune() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
    INSERT INTO public.stayedge_changes (pruned_through) SELECT transaction_id FROM deleted ORDER BY 1 DESC LIMIT 1;
    RETURN NULL;
END $$;
CREATE TABLE public.calendar (
    id integer NOT NULL,
    listing_id integer,
    start_date date,
    end_date date,
    blocked boolean
);
CREATE SEQUENCE public.calendar_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.calendar_id_seq OWNED BY public.calendar.id;
CREATE TABLE public.listings (
    id integer NOT NULL,
    title text,
    price_per_night numeric,
    amenities text[]
);
CREATE TABLE public.settings (
    name text,
    value jsonb
);
CREATE TABLE public.stayedge_changes (
    transaction_id xid8 DEFAULT pg_current_xact_id() NOT NULL,
    listing_id text,
    changed_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    pruned_through xid8
);
ALTER TABLE ONLY public.stayedge_changes REPLICA IDENTITY FULL;
CREATE TABLE public.stayedge_tracking (
    format integer NOT NULL,
    table_name text NOT NULL,
    id_column text
);
ALTER TABLE ONLY public.stayedge_tracking REPLICA IDENTITY FULL;
ALTER TABLE ONLY public.calendar ALTER COLUMN id SET DEFAULT nextval('public.calendar_id_seq'::regclass);
INSERT INTO public.calendar VALUES (1, 1, '2031-07-01', '2031-07-05', true);
INSERT INTO public.listings VALUES (1, 'Stay 1', 101, NULL);
INSERT INTO public.listings VALUES (2, 'Stay 2', 102, NULL);
INSERT INTO public.listings VALUES (3, 'Stay 3', 103, NULL);
INSERT INTO public.listings VALUES (4, 'Stay 4', 104, NULL);
INSERT INTO public.listings VALUES (5, 'Stay 5', 105, NULL);
INSERT INTO public.stayedge_changes VALUES ('100', NULL, '2026-12-25 11:54:29.813468+00', NULL);
INSERT INTO public.stayedge_changes VALUES ('101', '1', '2026-12-25 11:54:29.850712+00', NULL);
INSERT INTO public.stayedge_tracking VALUES (1, 'calendar', 'listing_id');
INSERT INTO public.stayedge_tracking VALUES (1, 'listings', 'id');
INSERT INTO public.stayedge_tracking VALUES (1, 'settings', NULL);
SELECT pg_catalog.setval('public.calendar_id_seq', 1, true);
ALTER TABLE ONLY public.listings
    ADD CONSTRAINT listings_pkey PRIMARY KEY (id);
CREATE INDEX stayedge_calendar_listing_id ON public.calendar USING btree (listing_id);
CREATE INDEX stayedge_changes_by_transaction ON public.stayedge_changes USING btree (transaction_id);
CREATE TRIGGER stayedge_edit AFTER INSERT OR DELETE OR UPDATE ON public.calendar FOR EACH ROW EXECUTE FUNCTION public.stayedge_log_edit('listing_id');
ALTER TABLE public.calendar ENABLE ALWAYS TRIGGER stayedge_edit;
CREATE TRIGGER stayedge_edit AFTER INSERT OR DELETE OR UPDATE ON public.listings FOR EACH ROW EXECUTE FUNCTION public.stayedge_log_edit('id');
ALTER TABLE public.listings ENABLE ALWAYS TRIGGER stayedge_edit;
CREATE TRIGGER stayedge_edit AFTER INSERT OR DELETE OR UPDATE ON public.settings FOR EACH ROW EXECUTE FUNCTION public.stayedge_log_edit();
ALTER TABLE public.settings ENABLE ALWAYS TRIGGER stayedge_edit;
CREATE TRIGGER stayedge_prune AFTER DELETE ON public.stayedge_changes REFERENCING OLD TABLE AS deleted FOR EACH STATEMENT EXECUTE FUNCTION public.stayedge_log_prune();
ALTER TABLE public.stayedge_changes ENABLE ALWAYS TRIGGER stayedge_prune;
CREATE TRIGGER stayedge_truncate AFTER TRUNCATE ON public.calendar FOR EACH STATEMENT EXECUTE FUNCTION public.stayedge_log_edit();
ALTER TABLE public.calendar ENABLE ALWAYS TRIGGER stayedge_truncate;
CREATE TRIGGER stayedge_truncate AFTER TRUNCATE ON public.listings FOR EACH STATEMENT EXECUTE FUNCTION public.stayedge_log_edit();
ALTER TABLE public.listings ENABLE ALWAYS TRIGGER stayedge_truncate;
CREATE TRIGGER stayedge_truncate AFTER TRUNCATE ON public.settings FOR EACH STATEMENT EXECUTE FUNCTION public.stayedge_log_edit();
ALTER TABLE public.settings ENABLE ALWAYS TRIGGER stayedge_truncate;
CREATE TRIGGER stayedge_truncate AFTER TRUNCATE ON public.stayedge_changes FOR EACH STATEMENT EXECUTE FUNCTION public.stayedge_log_edit();
ALTER TABLE public.stayedge_changes ENABLE ALWAYS TRIGGER stayedge_truncate;
REVOKE ALL ON FUNCTION public.stayedge_log_edit() FROM PUBLIC;
REVOKE ALL ON FUNCTION public.stayedge_log_prune() FROM PUBLIC;
