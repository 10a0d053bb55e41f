// st.query_params would add a step to the Back button for every move of a slider.
export default function ({ data: { query } }) {
  history.replaceState(history.state, "", location.pathname + query);
  sessionStorage.setItem("boruta-lab-address", location.search);
}
