fills: yes
