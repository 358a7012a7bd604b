// Keeps Back to one step per page. On a page switch Streamlit adds two history entries, one for
// the new path and one for the settings that the page writes out, in either order. The second
// takes the place of the first, which would otherwise pair a path with the wrong settings.
// So does a link that has been filled in, or Back could never get past the partial one.
const push = history.pushState;

history.pushState = (state, title, url) => {
  const next = new URL(url, location.href);
  const given = [...new URLSearchParams(location.search).keys()];
  const filledIn =
    given.every((key) => next.searchParams.has(key)) && next.searchParams.size > given.length + 1;
  const bare = given.length <= 1; // as a menu link leaves it
  const completes =
    next.pathname === location.pathname ? filledIn : !bare && next.search === location.search;
  (completes ? history.replaceState : push).call(history, state, title, url);
};
