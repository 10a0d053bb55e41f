// st.query_params would add a step to the Back button for every move of a slider.
export default function ({ data: { query } }) {
  window.wasServed = true; // should the connection drop, the server has had this tab's work
  history.replaceState(history.state, "", location.pathname + query);
  sessionStorage.setItem("boruta-lab-address", location.search);
}
