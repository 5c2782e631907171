import { useMutation } from "@tanstack/react-query";
import { LogOut, Menu, Search } from "lucide-react";
import { type ReactElement, type ReactNode, useEffect, useRef, useState } from "react";
import { Link, useLocation, useNavigate, useSearchParams } from "react-router";
import { api, setSession } from "../lib/api";
import { keepFocusWithin } from "../lib/focus";
import { useMay, useSession } from "../lib/session";
import { to } from "../lib/url";
import { clearDrafts, hasDrafts } from "../screens/templates/drafts";
import { onSubmit } from "../ui/form";
import { Notice, Problem } from "../ui/states";
import { Toast } from "../ui/Toast";
import logo from "./logo.svg";
import { SCREENS, viewFor } from "./screens";
import { TenantSwitcher } from "./TenantSwitcher";
import { ThemeSwitch } from "./ThemeSwitch";

const GROUPS = [...new Set(SCREENS.flatMap(({ menu }) => menu?.group ?? []))];

const DRAFTS_WARNING = "Signing out discards the unsaved template drafts in this browser. Sign out?";

function Navigation({ onGo }: { onGo: () => void }): ReactElement {
  const may = useMay();
  const session = useSession();
  const allowed = SCREENS.filter((screen) => may(screen.needs ?? "read") && viewFor(screen, session));
  const { pathname } = useLocation();
  const current = SCREENS.find(({ path }) => path === pathname)?.under ?? pathname;
  return (
    <nav aria-label="Screens">
      {GROUPS.map((group) => (
        <div key={group}>
          <p className="eyebrow">{group}</p>
          {allowed.map(
            ({ path, menu }) =>
              menu?.group === group && (
                <Link key={path} to={to(path)} aria-current={path === current ? "page" : undefined} onClick={onGo}>
                  <menu.icon /> {menu.label}
                </Link>
              ),
          )}
        </div>
      ))}
    </nav>
  );
}

function Account(): ReactElement {
  const { keyName, person, scope, version } = useSession();
  const signOut = useMutation({
    mutationFn: () => api.session.signOut(),
    onSuccess() {
      clearDrafts();
      setSession(null);
    },
  });
  return (
    <div className="account">
      <Problem error={signOut.error} />
      <div className="row">
        <div className="grow">
          <strong>{person ?? keyName}</strong>
          <small>
            {person ? scope : `${scope} key`} · v{version}
          </small>
        </div>
        <button
          type="button"
          className="plain icon"
          aria-label="Sign out"
          title="Sign out"
          onClick={() => (!hasDrafts() || confirm(DRAFTS_WARNING)) && signOut.mutate()}
        >
          <LogOut />
        </button>
      </div>
      <ThemeSwitch />
    </div>
  );
}

function SearchBox(): ReactElement {
  const navigate = useNavigate();
  const input = useRef<HTMLInputElement>(null);
  const searched = useSearchParams()[0].get("q") ?? "";
  useEffect(() => {
    const focusOnSlash = (event: KeyboardEvent): void => {
      if (event.key !== "/" || (event.target as Element).closest("input, textarea, select, dialog")) return;
      event.preventDefault();
      input.current?.focus();
      input.current?.select();
    };
    document.addEventListener("keydown", focusOnSlash);
    return () => document.removeEventListener("keydown", focusOnSlash);
  }, []);
  useEffect(() => {
    if (input.current) input.current.value = searched;
  }, [searched]);
  return (
    <search>
      <form className="search-box" onSubmit={onSubmit((form) => navigate(to("/search", { q: form.text("q") })))}>
        <Search />
        <input
          ref={input}
          name="q"
          type="search"
          aria-label="Search"
          aria-keyshortcuts="/"
          placeholder="Order, recipient, email, phone or provider message id"
          autoComplete="off"
          autoCapitalize="none"
        />
        <kbd>/</kbd>
      </form>
    </search>
  );
}

export function Layout({ children }: { children: ReactNode }): ReactElement {
  const { guard } = useSession();
  const [menuOpen, setMenuOpen] = useState(false);
  const main = useRef<HTMLElement>(null);
  const { pathname } = useLocation();
  const shown = useRef(pathname);
  useEffect(() => keepFocusWithin(main.current as HTMLElement), []);
  // A change of screen resets the focus and the scroll position, as a real page load would.
  useEffect(() => {
    if (shown.current === pathname) return;
    shown.current = pathname;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [pathname]);
  return (
    <div className="layout">
      <header className="top-bar">
        <a className="skip" href="#main">
          Skip to the content
        </a>
        <Link to={to("/")} className="brand" aria-label="Counterfoil">
          <img src={logo} alt="" width={28} height={28} /> <span>Counterfoil</span>
        </Link>
        <SearchBox />
        <button
          type="button"
          className="plain icon menu"
          aria-label="Menu"
          aria-expanded={menuOpen}
          onClick={() => setMenuOpen(!menuOpen)}
        >
          <Menu />
        </button>
      </header>
      <aside className="side-bar" data-open={menuOpen}>
        <div className="stack">
          <TenantSwitcher />
          <Navigation onGo={() => setMenuOpen(false)} />
        </div>
        <Account />
      </aside>
      <main id="main" ref={main} tabIndex={-1}>
        {guard && (
          <Notice tone="warn">
            <strong>The guard is on.</strong> Only the addresses on its allow-list are sent to. Everyone else's messages
            are skipped or redirected.
          </Notice>
        )}
        {children}
      </main>
      <Toast />
    </div>
  );
}
