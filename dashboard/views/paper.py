import streamlit as st

st.markdown(
    "Yao, Sun, Ding, Rao and Xiong (2018) give each word one vector a year. Earlier methods trained every year on its "
    "own and then rotated the years to match. This paper trains all years at once, and penalises a vector for moving "
    "from one year to the next. The years then share one space, and a year with little text borrows from those around "
    "it. So a vector's length can show a word's rise and fall, its path can show a change of meaning, and its "
    "neighbours in another year can show what played the same role then."
)
